#pragma once

#include <memory>
#include <ranges>
#include <vector>

namespace contactscope {

/// A list whose copies share their items until one of them is added to.
template <typename Item>
class CopyOnWriteList : public std::ranges::view_interface<CopyOnWriteList<Item>> {
public:
    [[nodiscard]] const Item* begin() const { return m_items ? m_items->data() : nullptr; }
    [[nodiscard]] const Item* end() const { return begin() + (m_items ? m_items->size() : 0); }

    [[nodiscard]] const Item& operator[](std::size_t index) const { return (*m_items)[index]; }

    [[nodiscard]] std::vector<Item>& edit()
    {
        if (m_items.use_count() != 1) {
            m_items = std::make_shared<std::vector<Item>>(begin(), end());
        }
        return *m_items;
    }

private:
    std::shared_ptr<std::vector<Item>> m_items;
};

} // namespace contactscope
