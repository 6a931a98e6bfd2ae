#pragma once

#include "tests/support/support.h"

namespace contactscope::test {

/// Gives every analysis the same contacts. While it lives they also stand in for HT09, which is
/// then the only one of the paper's datasets on this computer.
class EveryAnalysis {
public:
    /// Rows of "t i j". Everyone is in one class, so that an HCN has something to weight by.
    explicit EveryAnalysis(const std::string& rows);
    EveryAnalysis(const EveryAnalysis&) = delete;
    EveryAnalysis& operator=(const EveryAnalysis&) = delete;
    ~EveryAnalysis();

    struct Case {
        const Analysis* analysis;
        Request request;

        [[nodiscard]] Report run(const Progress& progress = {}) const
        {
            return analysis->run(request, progress);
        }
    };
    /// Each analysis once on a dataset that nothing has indexed yet, and the HCN's also on a small
    /// model.
    [[nodiscard]] std::vector<Case> cases() const;
    [[nodiscard]] DatasetPtr freshDataset() const;

private:
    std::string m_text;
    ScratchFolder m_folder;
    QByteArray m_usualFolder = qgetenv("CONTACTSCOPE_DATA");
};

} // namespace contactscope::test
