#pragma once

#include <QWidget>

#include <vector>

namespace contactscope {

/// A report's key values, each under its label, in rows that wrap.
class FactStrip : public QWidget {
    Q_OBJECT

public:
    struct Entry {
        QString label;
        QString value;
        bool outdated = false;
    };

    FactStrip();
    void setEntries(std::vector<Entry> entries);

    [[nodiscard]] int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] std::vector<QRect> placesAt(int width) const;
    [[nodiscard]] QFont valueFont() const;

    std::vector<Entry> m_entries;
    std::vector<int> m_textWidths;
};

} // namespace contactscope
