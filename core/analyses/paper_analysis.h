#pragma once

#include "core/analyses/order_analyses.h"

namespace contactscope {

struct PaperSettings {
    bool mutual = false;
    ShuffleSettings shuffles{};

    static const Fields<PaperSettings>& fields();
};

[[nodiscard]] const Analysis& paperAnalysis();

} // namespace contactscope
