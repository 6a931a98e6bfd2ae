#pragma once

#include "core/base/enum_names.h"
#include "core/base/input_error.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <format>

namespace contactscope {

using OrderedJson = nlohmann::ordered_json;

/// Reads the fields of one of our own JSON objects. Every error names the field.
class JsonFields {
public:
    /// `known` lists the allowed keys, so that a misspelt one is not silently ignored.
    JsonFields(const OrderedJson& object, std::string path, std::string_view known)
        : m_object(object), m_path(std::move(path))
    {
        if (!object.is_object()) {
            throw InputError(m_path + " expected an object, in braces.");
        }
        for (const auto& entry : object.items()) {
            if (!isOneOf(entry.key(), known)) {
                throw InputError(std::format("{}{}: there is no such field. There are: {}.", m_path,
                                             printable(entry.key()), known));
            }
        }
    }

    /// Leaves `value` as it is if the field is absent. A list may be given as its one item.
    template <typename Value>
    void read(const char* key, Value& value) const
    {
        if (m_object.contains(key)) {
            convert(m_object[key], value, placeOf(key));
        }
    }

    /// As an error names the field: "inputs[0].options".
    [[nodiscard]] std::string placeOf(const char* key) const { return m_path + key; }

private:
    template <typename Value>
    static void convert(const OrderedJson& json, Value& value, const std::string& field)
    {
        const auto require = [&](bool valid, std::string_view expected) {
            if (!valid) {
                throw InputError(
                    std::format("{}: expected {} but found {}.", field, expected,
                                json.is_primitive() ? shortened(json.dump()) : json.type_name()));
            }
        };
        if constexpr (std::is_same_v<Value, bool>) {
            require(json.is_boolean(), "true or false");
            value = json.get<bool>();
        } else if constexpr (std::is_integral_v<Value>) {
            const double number = json.is_number() ? json.get<double>() : -1;
            require(number >= 0 && number <= UINT32_MAX && number == std::floor(number),
                    "a whole number from 0 to 4,294,967,295");
            value = static_cast<Value>(number);
        } else if constexpr (std::is_floating_point_v<Value>) {
            require(json.is_number(), "a number");
            value = json.get<Value>();
        } else if constexpr (std::is_same_v<Value, std::string>) {
            require(json.is_primitive() && !json.is_null(), "text");
            value = json.is_string() ? json.get<std::string>() : json.dump();
        } else if constexpr (NamedEnum<Value>) {
            std::string name;
            convert(json, name, field);
            require(valueNamed<Value>(name).has_value(),
                    "one of " + join(allNamesOf<Value>(), ", "));
            value = *valueNamed<Value>(name);
        } else if constexpr (std::is_same_v<Value, OrderedJson>) {
            value = json;
        } else if constexpr (requires {
                                 value.emplace();
                                 value.reset();
                             }) {
            convert(json, value.emplace(), field);
        } else if constexpr (requires { typename Value::mapped_type; }) {
            require(json.is_object(), "an object");
            for (const auto& entry : json.items()) {
                convert(entry.value(), value[entry.key()], field + "." + printable(entry.key()));
            }
        } else {
            value.clear();
            for (const OrderedJson& item : json.is_array() ? json : OrderedJson::array({json})) {
                convert(item, value.emplace_back(), field);
            }
        }
    }

    const OrderedJson& m_object;
    std::string m_path;
};

/// Parses one of our own documents, and refuses another kind or a newer version.
[[nodiscard]] inline OrderedJson parseDocument(const std::string& text, const std::string& format,
                                               unsigned newestVersion)
{
    OrderedJson json;
    try {
        const auto limitDepth = [](int depth, OrderedJson::parse_event_t, OrderedJson&) {
            return depth < 32 ? true : throw InputError("the JSON is nested more than 32 deep.");
        };
        json = OrderedJson::parse(text, limitDepth, true, true);
    } catch (const OrderedJson::exception& error) {
        const std::string_view cause = error.what();
        throw InputError(
            "this is not valid JSON: " + printable(cause.substr(cause.find(']') + 2, 200)) + ".");
    }
    if (!json.is_object() || json.value("format", OrderedJson(format)) != format) {
        throw InputError("format: expected " + inQuotes(format)
                         + ". This is another kind of file.");
    }
    const OrderedJson version = json.value("version", OrderedJson(1));
    if (!version.is_number_integer() || version < 1) {
        throw InputError("version: expected a whole number from 1.");
    }
    if (version > newestVersion) {
        throw InputError(std::format(
            "version: this file has format {}, from a newer Contactscope. This one reads up to "
            "format {}; please upgrade.",
            version.dump(), newestVersion));
    }
    return json;
}

/// Runs `read`, and puts the file's name before any complaint.
template <typename Read>
auto readingFile(const std::string& path, const Read& read)
{
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(printable(path) + ": " + error.what());
    }
}

} // namespace contactscope
