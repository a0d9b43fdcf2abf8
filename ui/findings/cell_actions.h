#pragma once

#include "ui/session/session.h"

class QWidget;

namespace cupel::ui {

struct CellAction {
    QString name;
    QString text;
    std::function<void()> run;
};

/// What a steward can decide about whatever a cell of a listing stands for. With `isGroup`, a waiver is first offered
/// for all the findings of its cause.
std::vector<CellAction> actionsFor(Session& session, const SnapshotPtr& snapshot, const Subject& subject, bool isGroup,
                                   QWidget* parent);

/// Asks where to save a delivery's report, and writes it.
void reportToVendor(Session& session, const Delivery& delivery, QWidget* parent);

} // namespace cupel::ui
