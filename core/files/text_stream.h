#pragma once

#include "core/files/byte_stream.h"

#include <QStringDecoder>

#include <string>
#include <string_view>

namespace contactscope {

/// Turns bytes into UTF-8 and hands it out in pieces of whole rows. Bytes that are not valid
/// text, and rows past the length limit, throw a TextFault whose line is counted from the end of
/// what was handed out.
class TextStream {
public:
    /// With no `encoding`, the text is UTF-8 unless a byte-order mark says otherwise.
    TextStream(ByteStream bytes, const std::string& encoding);

    /// The whole lines among the first few hundred kilobytes. They are handed out later as well.
    [[nodiscard]] std::string_view head();

    /// The next piece, which ends with a line end. Empty at the end.
    [[nodiscard]] std::string next(char separator);

    [[nodiscard]] std::string all();

private:
    void decodeBlock();

    ByteStream m_bytes;
    QStringDecoder m_decoder;
    std::string m_block;
    std::string m_text;
    bool m_ended = false;
};

} // namespace contactscope
