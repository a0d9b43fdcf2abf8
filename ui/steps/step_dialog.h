#pragma once

#include "core/advise/steps/next_steps.h"
#include "ui/session/edit_dialog.h"

class QComboBox;

namespace cupel::ui {

class ListingView;

/// The rows that a step's answer would change, before and after.
class StepDialog : public EditDialog {
    Q_OBJECT

public:
    StepDialog(Session& session, NextStep step, QWidget* parent);

private:
    Command command() const override;
    void preview();

    NextStep m_step;
    QComboBox* m_answer;
    QLabel* m_beforeTitle;
    QLabel* m_afterTitle;
    ListingView* m_before;
    ListingView* m_after;
};

} // namespace cupel::ui
