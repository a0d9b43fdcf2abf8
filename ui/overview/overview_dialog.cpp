#include "ui/overview/overview_dialog.h"

#include "core/advise/overviews.h"
#include "ui/grid/grid_pane.h"
#include "ui/overview/mappings_page.h"
#include "ui/overview/profiles_page.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QTabWidget>
#include <QVBoxLayout>

namespace cupel::ui {

OverviewDialog::OverviewDialog(Session& session, QWidget* parent)
    : BrowsingDialog(parent), m_session(session), m_profiles(new ProfilesPage(session)),
      m_matrix(new GridPane(session, "matrix")), m_timeline(new GridPane(session, "timeline")),
      m_scorecard(new GridPane(session, "scorecard")), m_vendor(new QComboBox)
{
    setObjectName("overviewDialog");
    setWindowTitle(tr("Overview"));
    auto* tabs = new QTabWidget;
    tabs->setObjectName("dialogTabs");
    tabs->addTab(m_profiles, tr("Profiles"));
    tabs->addTab(new MappingsPage(session), tr("All mappings"));
    tabs->addTab(m_matrix, tr("Columns by vendor"));
    tabs->addTab(m_timeline, tr("Timeline"));
    tabs->addTab(m_scorecard, tr("Scorecard"));

    m_vendor->setObjectName("timelineVendor");
    m_vendor->setAccessibleName(tr("Vendor"));
    for (const Vendor& vendor : session.projectView()->snapshot->catalog().all<Vendor>())
        m_vendor->addItem(vendor.name);
    m_vendor->setCurrentText(session.projectView()->selection.vendor);
    m_timeline->controls().addWidget(m_vendor);
    m_timeline->setNote(tr("● has values, ○ is empty, and a blank was not sent."), Tone::Muted);
    m_matrix->setNote(tr("Each cell has the vendor's attributes that feed the column. A marked cell is a hole."),
                      Tone::Muted);

    auto* column = new QVBoxLayout(this);
    column->addWidget(tabs, 1);
    column->addWidget(closeButton(this));
    resize(parent->window()->size() * 0.9);
    connect(m_vendor, &QComboBox::currentIndexChanged, this, &OverviewDialog::follow);
    connect(&session, &Session::adviceChanged, this, &OverviewDialog::follow);
    follow();
}

void OverviewDialog::follow()
{
    const AdvicePtr advice = m_session.advice();
    if (!advice)
        return;
    const QString vendor = m_vendor->currentText();
    m_matrix->setContent({advice->snapshot, [advice](Job&) { return matrixListing(*advice->snapshot->silver); },
                          "matrix", tr("There are no canonical columns yet.")});
    m_timeline->setContent(
        {advice->snapshot,
         [advice, vendor](Job&) { return timelineListing(*advice->snapshot->silver, advice->drift, vendor); },
         vendor,
         {}});
    m_scorecard->setContent({advice->snapshot,
                             [advice](Job&) { return scorecardListing(*advice->snapshot, advice->drift); }, "scorecard",
                             tr("No vendor has sent anything yet.")});
}

} // namespace cupel::ui
