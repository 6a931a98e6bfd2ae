#pragma once

#include "core/hcn/config.h"

#include <QWidget>

class QComboBox;

namespace contactscope {

class SettingsForm;

/// The fields of an HCN configuration, and of one of its attributes at a time.
class HcnEditor : public QWidget {
    Q_OBJECT

public:
    HcnEditor();

    [[nodiscard]] const HcnConfig& config() const { return m_config; }
    /// For a real network, the fields that only draw edges are hidden.
    void setConfig(const HcnConfig& config, bool generated);

Q_SIGNALS:
    void edited();

private:
    void edit(const std::function<void(std::size_t chosen)>& change);
    void showFields();

    HcnConfig m_config;
    bool m_generated = true;
    SettingsForm* m_general;
    QComboBox* m_chosen;
    SettingsForm* m_attribute;
};

} // namespace contactscope
