#pragma once

#include "core/files/byte_stream.h"

namespace contactscope {

enum class Packing { None, Gzip, BzipOrXz, Zip, Tar };

/// Judges by the first bytes. `bytes` still gives them afterwards.
[[nodiscard]] Packing packingOf(ByteStream& bytes);

/// Opens one layer: a tar within gzip comes back as one file, to be opened again. That file's name
/// is empty for gzip, bzip2 and xz. Damage is an InputError that names `name`.
void forEachPackedFile(const std::string& name, const ByteStream& packed, Packing packing,
                       const MemberVisitor& visit);

} // namespace contactscope
