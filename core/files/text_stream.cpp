#include "core/files/text_stream.h"

#include "core/base/text.h"
#include "core/files/limits.h"
#include "core/files/records.h"

#include <QStringEncoder>

#include <format>

namespace contactscope {
namespace {

constexpr std::size_t textBlockBytes = 1U << 15U;
constexpr std::size_t pieceBytes = 1U << 18U;

[[noreturn]] void reportLongLine()
{
    throw TextFault(std::format("the line is longer than the limit of {} MiB, or has a quotation "
                                "mark that is never closed.",
                                limits::lineBytes >> 20U),
                    1);
}

} // namespace

TextStream::TextStream(ByteStream bytes, const std::string& encoding) : m_bytes(std::move(bytes))
{
    m_decoder = encoding.empty()
                    ? QStringDecoder(QStringConverter::encodingForData(peek(m_bytes, 4))
                                         .value_or(QStringConverter::Utf8))
                    : QStringDecoder(encoding.c_str());
    if (!m_decoder.isValid()) {
        throw UsageError("encoding: " + inQuotes(encoding)
                         + " is unknown. Try windows-1252, ISO-8859-1 or UTF-16LE.");
    }
}

void TextStream::decodeBlock()
{
    m_block.resize(textBlockBytes);
    m_block.resize(m_bytes(m_block));
    m_ended = m_block.size() < textBlockBytes;
    if (m_ended) {
        // This ends the last row, and exposes a last character that was cut in half.
        m_block += QByteArray(QStringEncoder(m_decoder.name()).encode(u"\n")).toStdString();
    }
    const QString decoded = m_decoder.decode(m_block);
    const QByteArray utf8 = decoded.toUtf8();
    const std::size_t start = m_text.size();
    m_text.append(utf8.data(), static_cast<std::size_t>(utf8.size()));
    const auto lineOf = [&](std::size_t at) {
        return countLineEnds(std::string_view(m_text).substr(0, at)) + 1;
    };
    if (const std::size_t zero = m_text.find('\0', start); zero != std::string::npos) {
        throw TextFault("this is binary data, not a text table. If it is UTF-16 text, say so with "
                        "--encoding UTF-16LE.",
                        lineOf(zero));
    }
    if (m_decoder.hasError()) {
        throw TextFault(std::format("these bytes are not valid {} text. Name the file's encoding, "
                                    "for example with --encoding windows-1252.",
                                    m_decoder.name()),
                        lineOf(m_text.find("\ufffd", start)), true);
    }
}

std::string_view TextStream::head()
{
    while (!m_ended && m_text.size() < pieceBytes) {
        decodeBlock();
    }
    while (m_text.find_first_of("\r\n") == std::string::npos) {
        if (m_ended || m_text.size() > limits::lineBytes) {
            reportLongLine();
        }
        decodeBlock();
    }
    return std::string_view(m_text).substr(0, m_text.find_last_of("\r\n") + 1);
}

std::string TextStream::next(char separator)
{
    for (std::size_t wanted = pieceBytes;; wanted += pieceBytes) {
        m_text.reserve(wanted + 2 * textBlockBytes);
        while (!m_ended && m_text.size() < wanted) {
            decodeBlock();
        }
        const std::size_t length = m_ended ? m_text.size() : wholeRowsLength(m_text, separator);
        if (length > 0 || m_ended) {
            std::string piece = std::exchange(m_text, m_text.substr(length));
            piece.resize(length);
            if (!piece.empty() && !piece.ends_with('\n') && !piece.ends_with('\r')) {
                piece += '\n';
            }
            return piece;
        }
        if (m_text.size() > limits::lineBytes) {
            reportLongLine();
        }
    }
}

std::string TextStream::all()
{
    while (!m_ended) {
        decodeBlock();
        if (m_text.size() > limits::wholeFileBytes) {
            throw TextFault("the file is larger than the limit of 1 GiB for its kind.", 1);
        }
    }
    return std::exchange(m_text, {}) + '\n';
}

} // namespace contactscope
