#include "ui/widgets/hcn_editor.h"

#include "core/analyses/hcn/hcn_model.h"
#include "core/base/input_error.h"
#include "core/settings/hcn_fields.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/settings_form.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QToolButton>

namespace contactscope {

HcnEditor::HcnEditor()
    : m_general(new SettingsForm({HcnConfig{}, hcnConfigFields()}, false)), m_chosen(new QComboBox),
      m_attribute(new SettingsForm({HcnAttribute{}, hcnAttributeFields()}, false))
{
    m_chosen->setObjectName("chosenAttribute");
    m_chosen->setAccessibleName(tr("Attribute to edit"));
    m_chosen->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* const chooser = new QHBoxLayout;
    chooser->setSpacing(2);
    chooser->addWidget(m_chosen, 1);
    const auto addTool = [&](const char* symbol, const char* name, const QString& help,
                             const std::function<void(std::size_t)>& change) {
        auto* const button = new QToolButton;
        button->setText(symbol);
        button->setObjectName(name);
        button->setToolTip(help);
        button->setAccessibleName(help);
        connect(button, &QToolButton::clicked, this, [this, change] { edit(change); });
        chooser->addWidget(button);
    };
    std::vector<HcnAttribute>& attributes = m_config.attributes;
    addTool("+", "addAttribute", tr("Add an attribute"), [this, &attributes](std::size_t) {
        HcnAttribute added{.name = {}};
        for (std::size_t number = attributes.size() + 1;
             added.name.empty()
             || std::ranges::contains(attributes, added.name, &HcnAttribute::name);
             ++number) {
            added.name = "attribute " + std::to_string(number);
        }
        attributes.push_back(added);
        m_chosen->addItem({});
        m_chosen->setCurrentIndex(m_chosen->count() - 1);
    });
    addTool("−", "removeAttribute", tr("Remove this attribute"), [&attributes](std::size_t chosen) {
        if (attributes.size() > 1) {
            attributes.erase(attributes.begin() + static_cast<std::ptrdiff_t>(chosen));
        }
    });
    addTool("↑", "raiseAttribute", tr("Give it a higher priority"),
            [this, &attributes](std::size_t chosen) {
                if (chosen > 0) {
                    std::swap(attributes[chosen], attributes[chosen - 1]);
                    m_chosen->setCurrentIndex(m_chosen->currentIndex() - 1);
                }
            });

    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(m_general);
    column->addWidget(headingLabel(tr("Attributes")));
    column->addLayout(chooser);
    column->addWidget(m_attribute);
    connect(m_chosen, &QComboBox::activated, this, &HcnEditor::showFields);
    connect(m_general, &SettingsForm::edited, this, [this] {
        edit([this](std::size_t) {
            const double share = m_config.budgetShare;
            m_general->settings().copyTo(m_config, hcnConfigFields());
            // Moving the share takes over from a typed budget.
            if (m_config.budgetShare != share) {
                m_config.budget.reset();
            }
        });
    });
    connect(m_attribute, &SettingsForm::edited, this, [this] {
        edit([this](std::size_t chosen) {
            m_attribute->settings().copyTo(m_config.attributes[chosen], hcnAttributeFields());
        });
    });
}

void HcnEditor::edit(const std::function<void(std::size_t)>& change)
{
    change(static_cast<std::size_t>(m_chosen->currentIndex()));
    showFields();
    Q_EMIT edited();
}

void HcnEditor::setConfig(const HcnConfig& config, bool generated)
{
    if (config != m_config || generated != m_generated) {
        m_config = config;
        m_generated = generated;
        showFields();
    }
}

void HcnEditor::showFields()
{
    const int chosen =
        std::clamp(m_chosen->currentIndex(), 0, static_cast<int>(m_config.attributes.size()) - 1);
    m_chosen->clear();
    for (const HcnAttribute& attribute : m_config.attributes) {
        m_chosen->addItem(
            QString("%1: %2").arg(m_chosen->count() + 1).arg(toQString(attribute.name)));
    }
    m_chosen->setCurrentIndex(chosen);
    m_general->setSettings({m_config, hcnConfigFields()});
    m_attribute->setSettings({m_config.attributes[chosen], hcnAttributeFields()});
    m_general->setShown({"model", "people", "layers"}, m_generated);
    m_attribute->setShown({"clusters"}, m_generated);
    m_attribute->setShown({"probability"}, m_generated && m_config.model == EdgeModel::Random);
    m_attribute->setShown({"power", "links"}, m_generated && m_config.attaches());
    m_attribute->setShown({"familiarity"},
                          m_generated && m_config.model == EdgeModel::FamiliarAttachment);
}

} // namespace contactscope
