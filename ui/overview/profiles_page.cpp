#include "ui/overview/profiles_page.h"

#include "core/bronze/bronze_listing.h"
#include "core/gold/listings/listings.h"
#include "core/view/sort_filter.h"
#include "ui/grid/grid_pane.h"
#include "ui/look/widgets.h"
#include "ui/overview/histograms.h"

#include <QLineEdit>
#include <QListWidget>
#include <QScrollArea>
#include <QVBoxLayout>

namespace cupel::ui {
namespace {

enum { KeyRole = Qt::UserRole, ColumnRole, EntryRole };

QString keyOf(const AttributeRef& from)
{
    return from.vendor + '\n' + from.attribute;
}

} // namespace

ProfilesPage::ProfilesPage(Session& session)
    : m_session(session), m_list(new QListWidget), m_histograms(new Histograms),
      m_grid(new GridPane(session, "profile"))
{
    m_list->setObjectName("profileList");
    m_list->setAccessibleName(tr("Columns and attributes"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QLineEdit* search = searchField("profileSearch", tr("Search"));
    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->addWidget(search);
    column->addWidget(m_list);
    auto* scroll = new QScrollArea;
    scroll->setWidget(m_histograms);
    scroll->setWidgetResizable(true);
    auto* right = new QSplitter(Qt::Vertical);
    right->addWidget(scroll);
    right->addWidget(m_grid);
    right->setSizes({1000, 1000});
    addWidget(left);
    addWidget(right);
    setSizes({220, 900});

    connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (int row = 0; row < m_list->count(); ++row)
            m_list->item(row)->setHidden(m_list->item(row)->flags() != Qt::NoItemFlags &&
                                         !foldName(m_list->item(row)->text()).contains(foldName(text)));
    });
    connect(m_list, &QListWidget::currentRowChanged, this, &ProfilesPage::profileCurrent);
    connect(m_histograms, &Histograms::chosen, this, &ProfilesPage::showBar);
    connect(&session, &Session::projectViewChanged, this, &ProfilesPage::fill);
    fill();
}

void ProfilesPage::fill()
{
    const QString current = m_list->currentItem() ? m_list->currentItem()->data(KeyRole).toString() : QString();
    m_list->setCurrentRow(-1);
    m_list->clear();
    m_projectView = m_session.projectView();
    const auto add = [this](const QString& text, const QString& key, int column, int entry) {
        auto* item = new QListWidgetItem(text, m_list);
        item->setData(KeyRole, key);
        item->setData(ColumnRole, column);
        item->setData(EntryRole, entry);
        if (key.isEmpty()) {
            item->setFlags(Qt::NoItemFlags);
            item->setFont(captionFont(font()));
        }
    };
    add(tr("Canonical columns"), {}, -1, -1);
    for (int column = 0; column < std::ssize(m_projectView->silver().columns); ++column)
        add(m_projectView->silver().columns[column]->name, m_projectView->silver().columns[column]->columnId, column,
            -1);
    add(tr("Attributes"), {}, -1, -1);
    for (int entry = 0; entry < std::ssize(m_projectView->entries); ++entry)
        if (const AttributeRef& from = m_projectView->entries[entry].ref; m_projectView->entries[entry].filled > 0)
            add(tr("%1 (%2)").arg(from.attribute.simplified(), from.vendor), keyOf(from), -1, entry);
    select(current);
}

void ProfilesPage::select(const QString& key)
{
    for (int row = 0; row < m_list->count(); ++row)
        if (const QString own = m_list->item(row)->data(KeyRole).toString();
            !own.isEmpty() && (own == key || m_list->currentRow() < 0))
            m_list->setCurrentRow(row);
}

void ProfilesPage::showColumn(const QString& columnId)
{
    select(columnId);
}

void ProfilesPage::showAttribute(const AttributeRef& from)
{
    select(keyOf(from));
}

void ProfilesPage::profileCurrent()
{
    m_task.drop();
    m_histograms->setProfile(m_profile = nullptr);
    m_grid->setNote({}, Tone::Muted);
    m_grid->setContent({m_projectView->snapshot, {}, {}, tr("Counting…")});
    const QListWidgetItem* item = m_list->currentItem();
    if (!item)
        return;
    const auto count = [projectView = m_projectView, column = item->data(ColumnRole).toInt(),
                        entry = item->data(EntryRole).toInt()](Job& job) {
        return (column >= 0 ? profileColumn(projectView->silver(), projectView->silver().scope, column, job)
                            : profileAttribute(projectView->silver(), projectView->entries[entry], job))
            .map([](Profile&& profile) { return std::make_shared<const Profile>(std::move(profile)); });
    };
    m_task.start(count, [this](const Result<std::shared_ptr<const Profile>>& profile) {
        if (!profile || (*profile)->sides.empty())
            return m_grid->setContent(
                {m_projectView->snapshot, {}, {}, profile ? tr("Nothing feeds this column.") : profile.error().text()});
        m_histograms->setProfile(m_profile = *profile);
        showBar(static_cast<int>(m_profile->sides.size()) - 1, -1);
    });
}

void ProfilesPage::showBar(int side, int bar)
{
    const int column = m_list->currentItem()->data(ColumnRole).toInt();
    const bool isColumn = column >= 0;
    const auto make = [snapshot = m_projectView->snapshot, profile = m_profile, isColumn, side, bar](Job&) {
        const Silver& silver = *snapshot->silver;
        const ListingPtr all = isColumn ? recordsListing(snapshot->gold, silver.scope)
                                        : std::make_shared<BronzeListing>(silver.bronze, silver.scope);
        std::vector<uint32_t> rows;
        for (const Subject& cell : profile->cellsIn(silver, side, bar))
            if (const std::optional<CellPosition> place = all->locate(cell))
                rows.push_back(place->row);
        return subsetOf(all, std::move(rows));
    };
    const QString& vendor = m_profile->sides[side].vendor;
    m_grid->setNote(bar < 0 ? tr("Click a bar to see only its records.")
                            : tr("Only %1").arg(m_profile->bars[bar]) +
                                  (vendor.isEmpty() ? QString() : tr(", from %1").arg(vendor)),
                    Tone::Muted);
    m_grid->setContent({m_projectView->snapshot, make, QString("%1 %2 %3").arg(m_list->currentRow()).arg(side).arg(bar),
                        tr("No values.")});
    m_grid->view().listingModel().markColumn(isColumn ? m_list->currentItem()->text() : QString());
    for (Subject first : m_profile->cellsIn(m_projectView->silver(), side, bar, 1)) {
        first.column = column;
        m_grid->reveal(first, false);
    }
}

} // namespace cupel::ui
