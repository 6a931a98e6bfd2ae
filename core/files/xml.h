#pragma once

#include "core/files/byte_stream.h"

#include <stdexcept>
#include <string_view>
#include <vector>

namespace contactscope {

/// A start tag. Names have no namespace prefix, and all text is UTF-8 that lasts for one call.
struct XmlElement {
    struct Attribute {
        std::string_view name;
        std::string_view value;
        bool prefixed;
    };

    /// The value of an attribute with no prefix. Empty if there is none.
    [[nodiscard]] std::string_view operator[](std::string_view key) const
    {
        for (const Attribute& attribute : attributes) {
            if (attribute.name == key && !attribute.prefixed) {
                return attribute.value;
            }
        }
        return {};
    }

    std::string_view name;
    std::vector<Attribute> attributes;
};

struct XmlVisitor {
    std::function<void(const XmlElement&)> open;
    std::function<void(std::string_view name)> close = [](std::string_view) {};
    /// One run of text may come in several pieces.
    std::function<void(std::string_view)> text = [](std::string_view) {};
};

struct XmlFault : std::runtime_error {
    XmlFault(const std::string& cause, int where) : std::runtime_error(cause), line(where) {}

    /// 0 if it is unknown.
    int line;
};

/// Streams a document to the visitor. Throws XmlFault unless it is well formed and declares no
/// entities, which could expand without end or name other files.
void readXml(const ByteStream& bytes, const XmlVisitor& visitor);

} // namespace contactscope
