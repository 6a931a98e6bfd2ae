#pragma once

#include "core/files/export_record.h"
#include "core/files/inputs.h"
#include <mutex>

namespace contactscope {

/// A folder that results are written into, perhaps again and again. It replaces and deletes only
/// what an earlier export wrote there and nobody has changed since.
class ResultFolder {
public:
    /// `files` are those that will be written, with no checksums yet. Throws UsageError, with
    /// nothing changed, if one would take the place of an input or of somebody else's file.
    ResultFolder(std::string folder, std::map<std::string, ExportRecord::Entry> files,
                 const Inputs& inputs);

    /// Any thread may call it.
    void write(const std::string& name, std::string_view bytes);

    /// Deletes what is now stale: the other files of these analyses, and those of other data.
    /// Returns their names.
    std::vector<std::string> finish();

private:
    std::string m_folder;
    const Inputs& m_inputs;
    std::map<std::string, ExportRecord::Entry> m_new;
    ExportRecord m_record;
    std::mutex m_mutex;
};

} // namespace contactscope
