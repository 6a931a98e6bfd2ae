#pragma once

#include "core/base/progress.h"
#include <memory>
#include <string>

namespace contactscope {

/// SHA-256, in hexadecimal.
class Checksum {
public:
    Checksum();
    ~Checksum();

    void add(std::string_view bytes);
    [[nodiscard]] std::string finish();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

[[nodiscard]] std::string checksumOfBytes(std::string_view bytes);

/// Of a file, or of a folder's files one after another in name order.
[[nodiscard]] std::string checksumOf(const std::string& path, const Progress& progress = {});

} // namespace contactscope
