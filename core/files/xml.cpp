#include "core/files/xml.h"

#include "core/base/text.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <QtGlobal>
#include <memory>

namespace contactscope {
namespace {

std::string_view viewOf(const xmlChar* begin, const xmlChar* end)
{
    return {reinterpret_cast<const char*>(begin), reinterpret_cast<const char*>(end)};
}

std::string_view viewOf(const xmlChar* terminated)
{
    return reinterpret_cast<const char*>(terminated);
}

class XmlReader {
public:
    XmlReader(ByteStream bytes, const XmlVisitor& visitor)
        : m_bytes(std::move(bytes)), m_visitor(visitor)
    {
    }

    void read()
    {
        [[maybe_unused]] static const bool ready = [] {
            xmlInitParser();
            // Newer versions deprecate this because it is global, but it is the one way that all of
            // them have.
            QT_WARNING_PUSH
            QT_WARNING_DISABLE_DEPRECATED
            return xmlAddEncodingAlias("CP932", "Shift_JIS") == 0; // As Windows means it.
            QT_WARNING_POP
        }();
        // An editor that saves as UTF-8 adds this mark, and leaves the declaration as it was.
        const int marked = peek(m_bytes, 3) == "\ufeff" ? XML_PARSE_IGNORE_ENC : 0;
        xmlSAXHandler handler{};
        handler.initialized = XML_SAX2_MAGIC;
        handler.startElementNs = open;
        handler.endElementNs = close;
        handler.characters = handler.ignorableWhitespace = text;
        handler.entityDecl = refuseEntity;
        m_parser.reset(
            xmlCreateIOParserCtxt(&handler, this, supply, nullptr, this, XML_CHAR_ENCODING_NONE));
        if (!m_parser) {
            throw std::bad_alloc{};
        }
        // Without NOENT, an attribute's "&amp;" would arrive as "&#38;".
        xmlCtxtUseOptions(m_parser.get(),
                          XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE | marked);
        // Set for the thread, because the parser's own handler does not hear of a bad encoding.
        xmlSetStructuredErrorFunc(this, [](void* self, auto* error) { report(self, *error); });
        xmlParseDocument(m_parser.get());
        xmlSetStructuredErrorFunc(nullptr, nullptr);
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
    }

private:
    /// An exception must not cross libxml2's C frames. It waits here, and the input ends.
    template <typename Step>
    static void guarded(void* context, const Step& step)
    {
        auto& self = *static_cast<XmlReader*>(context);
        try {
            if (!self.m_failure) {
                step(self);
            }
        } catch (...) {
            self.m_failure = std::current_exception();
        }
    }

    static int supply(void* context, char* buffer, int size)
    {
        std::size_t count = 0;
        guarded(context, [&](XmlReader& self) {
            count = self.m_bytes({buffer, static_cast<std::size_t>(size)});
        });
        return static_cast<int>(count);
    }

    /// Each attribute is five pointers: name, prefix, namespace, and the two ends of its value.
    static void open(void* context, const xmlChar* name, const xmlChar* /*prefix*/,
                     const xmlChar* /*space*/, int /*spaceCount*/, const xmlChar** /*spaces*/,
                     int count, int /*defaulted*/, const xmlChar** attributes)
    {
        guarded(context, [&](XmlReader& self) {
            self.m_element.name = viewOf(name);
            self.m_element.attributes.clear();
            for (int i = 0; i < count; ++i, attributes += 5) {
                self.m_element.attributes.push_back({viewOf(attributes[0]),
                                                     viewOf(attributes[3], attributes[4]),
                                                     attributes[1] != nullptr});
            }
            self.m_visitor.open(self.m_element);
        });
    }

    static void close(void* context, const xmlChar* name, const xmlChar* /*prefix*/,
                      const xmlChar* /*space*/)
    {
        guarded(context, [&](XmlReader& self) { self.m_visitor.close(viewOf(name)); });
    }

    static void text(void* context, const xmlChar* piece, int size)
    {
        guarded(context,
                [&](XmlReader& self) { self.m_visitor.text(viewOf(piece, piece + size)); });
    }

    static void refuseEntity(void* context, const xmlChar* /*name*/, int /*type*/,
                             const xmlChar* /*publicId*/, const xmlChar* /*systemId*/,
                             xmlChar* /*content*/)
    {
        guarded(context,
                [](XmlReader& self) { self.fail("it declares XML entities, which are not read"); });
    }

    static void report(void* context, const xmlError& error)
    {
        guarded(context, [&](XmlReader& self) {
            if (error.code == XML_ERR_NO_MEMORY) {
                throw std::bad_alloc{};
            }
            const bool undecodable =
                error.domain == XML_FROM_I18N || error.code == XML_ERR_INVALID_ENCODING;
            if (undecodable || error.code == XML_ERR_INVALID_CHAR) {
                // Bytes are decoded ahead of the parser, whose line is then not theirs.
                throw XmlFault("it has a character that XML forbids, or is not in the encoding "
                               "that it declares",
                               undecodable ? 0 : error.line);
            }
            // Prefixes are dropped, so a fault in their declarations changes nothing.
            if (error.level >= XML_ERR_ERROR && error.domain != XML_FROM_NAMESPACE) {
                const std::string_view cause = error.message ? error.message : "no cause given";
                self.fail("it is damaged or cut short: "
                          + printable(cause.substr(0, cause.find('\n'))));
            }
        });
    }

    [[noreturn]] void fail(const std::string& cause) const
    {
        throw XmlFault(cause, xmlSAX2GetLineNumber(m_parser.get()));
    }

    ByteStream m_bytes;
    const XmlVisitor& m_visitor;
    XmlElement m_element;
    std::exception_ptr m_failure;
    std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> m_parser{nullptr,
                                                                          xmlFreeParserCtxt};
};

} // namespace

void readXml(const ByteStream& bytes, const XmlVisitor& visitor)
{
    XmlReader(bytes, visitor).read();
}

} // namespace contactscope
