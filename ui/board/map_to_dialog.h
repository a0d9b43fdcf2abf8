#pragma once

#include "core/preview/what_if.h"
#include "ui/board/attribute_list.h"
#include "ui/session/session.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace cupel::ui {

/// The keyboard's twin of a drag: search for a column, see what would happen, press Enter.
class MapToDialog : public QDialog {
    Q_OBJECT

public:
    MapToDialog(Session& session, Picked attributes, QWidget* parent);
    void accept() override;

Q_SIGNALS:
    /// An empty column stands for ignoring.
    void columnChosen(const cupel::CanonicalColumn& column, cupel::MapMode mode);
    void newColumnChosen();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    void preview();
    void previewSeveral();
    std::vector<Candidate> candidates() const;
    int choice() const;
    MapMode mode() const;

    Session& m_session;
    Picked m_attributes;
    QLineEdit* m_search;
    QListWidget* m_choices;
    QCheckBox* m_keepsOthers;
    QLabel* m_outcome;
    LatestTask m_whatIf{this};
};

} // namespace cupel::ui
