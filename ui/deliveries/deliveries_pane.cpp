#include "ui/deliveries/deliveries_pane.h"

#include "core/base/text.h"
#include "core/bronze/deliveries.h"
#include "core/commands/vendors.h"
#include "core/write/files.h"
#include "ui/deliveries/delivery_dialog.h"
#include "ui/deliveries/purge.h"
#include "ui/deliveries/vendor_dialog.h"
#include "ui/files/add_files_dialog.h"
#include "ui/findings/cell_actions.h"
#include "ui/layers/layout_menu.h"
#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>

#include <set>

namespace cupel::ui {
namespace {

/// More files than this, and a vendor starts folded.
constexpr int mostUnfolded = 40;
constexpr size_t mostVendorsUnfolded = 8;

bool isSamePlace(const BronzeTable& a, const BronzeTable& b)
{
    const auto placeOf = [](const DeliveryTable& one) {
        return std::tie(one.id, one.gridId, one.layout.firstLine, one.layout.firstLane);
    };
    return placeOf(*a.entry) == placeOf(*b.entry) && a.delivery->vendor == b.delivery->vendor;
}

} // namespace

DeliveriesPane::DeliveriesPane(Session& session)
    : m_session(session), m_datasets(new QComboBox), m_tree(new QTreeWidget)
{
    m_datasets->setObjectName("datasets");
    m_datasets->setAccessibleName(tr("Dataset"));
    m_datasets->hide();
    m_tree->setObjectName("deliveries");
    m_tree->setAccessibleName(tr("Deliveries"));
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(12);
    m_tree->setUniformRowHeights(true);
    m_tree->setTextElideMode(Qt::ElideMiddle);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_tree->header()->setMinimumSectionSize(20);
    QLabel* title = caption(tr("Deliveries"));
    title->setMinimumHeight(m_datasets->sizeHint().height() + 3);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 8, 6);
    column->setSpacing(5);
    column->addWidget(title);
    column->addWidget(m_datasets);
    column->addWidget(m_tree);

    connect(&session, &Session::projectViewChanged, this, &DeliveriesPane::follow);
    connect(&session, &Session::adviceChanged, this, &DeliveriesPane::follow);
    // What is folded away gets its badge only when it is unfolded.
    connect(m_tree, &QTreeWidget::itemExpanded, this, &DeliveriesPane::follow);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, &DeliveriesPane::selectCurrent);
    connect(m_datasets, &QComboBox::activated, this,
            [this] { m_session.select({}, m_datasets->currentData().toString()); });
    connect(m_tree, &QWidget::customContextMenuRequested, this, [this](const QPoint& position) {
        QMenu* menu = popupMenu(this);
        addActionsTo(*menu);
        menu->isEmpty() ? menu->deleteLater() : menu->popup(m_tree->viewport()->mapToGlobal(position));
    });
}

void DeliveriesPane::follow()
{
    const ProjectView& projectView = *m_session.projectView();
    const QSignalBlocker quiet(m_tree);
    m_datasets->clear();
    for (const Dataset& dataset : projectView.snapshot->catalog().all<Dataset>())
        m_datasets->addItem(tr("Dataset: %1").arg(dataset.name), dataset.name);
    m_datasets->setCurrentIndex(m_datasets->findData(projectView.silver().dataset));
    m_datasets->setVisible(m_datasets->count() > 1);

    const bool isRebuilt = !m_shown || !std::ranges::equal(m_shown->tables, projectView.bronze().tables, isSamePlace);
    if (isRebuilt)
        rebuild();
    m_shown = projectView.silver().bronze;
    for (const Node& node : m_nodes) {
        if (node.selection == projectView.selection && m_tree->currentItem() != node.item)
            m_tree->setCurrentItem(node.item);
    }
    for (const Node& node : m_nodes)
        if (!node.item->parent() || node.item->parent()->isExpanded())
            showBadge(node);
    const int badgeWidth = m_tree->columnWidth(1);
    m_tree->resizeColumnToContents(1);
    if (isRebuilt || m_tree->columnWidth(1) > badgeWidth) {
        // Measuring thousands of names takes long, and the one with the most letters is about the widest.
        const Node& longest =
            *std::ranges::max_element(m_nodes, {}, [](const Node& node) { return node.item->text(0).size(); });
        const int widest =
            fontMetrics().horizontalAdvance(longest.item->text(0)) + (longest.selection.deliveryId == 0 ? 0 : 12);
        Q_EMIT widthWanted(widest + m_tree->columnWidth(1) + 76);
    }
}

void DeliveriesPane::rebuild()
{
    const Bronze& bronze = m_session.projectView()->bronze();
    m_tree->clear();
    m_nodes.clear();
    const size_t all = addNode(m_tree->invisibleRootItem(), {},
                               bronze.tables.empty() ? tr("No files yet") : tr("All deliveries"), "folder");
    std::map<QString, size_t> vendors;
    QStringList names;
    for (const BronzeTable& table : bronze.tables)
        names << table.delivery->vendor;
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    for (const QString& name : names)
        vendors[name] = addNode(m_tree->invisibleRootItem(), {name}, name, "vendor");
    size_t file = 0;
    for (int index = 0; index < std::ssize(bronze.tables); ++index) {
        const Delivery* delivery = bronze.tables[index].delivery;
        const auto isSameFile = [&](int other) {
            return other >= 0 && other < std::ssize(bronze.tables) && bronze.tables[other].delivery == delivery;
        };
        const size_t vendor = vendors[delivery->vendor];
        if (!isSameFile(index - 1))
            file = addNode(m_nodes[vendor].item, {delivery->vendor, delivery->id}, delivery->fileName, "file");
        for (const size_t node : {all, vendor, file})
            m_nodes[node].tables.push_back(index);
        if (isSameFile(index - 1) || isSameFile(index + 1))
            m_nodes[addNode(m_nodes[file].item, {delivery->vendor, delivery->id, bronze.tables[index].entry->id},
                            bronze.partName(index), "table")]
                .tables = {index};
    }
    for (const Node& node : m_nodes)
        if (node.item->childCount() > 0 && node.item->childCount() <= mostUnfolded &&
            (vendors.size() <= mostVendorsUnfolded || node.selection.deliveryId != 0))
            node.item->setExpanded(true);
}

size_t DeliveriesPane::addNode(QTreeWidgetItem* parent, const Selection& selection, const QString& text,
                               const QString& icon)
{
    auto* item = new QTreeWidgetItem(parent, {text});
    item->setIcon(0, iconOf(icon, Tone::Muted));
    item->setData(0, Qt::UserRole, static_cast<int>(m_nodes.size()));
    m_nodes.push_back({selection, item});
    return m_nodes.size() - 1;
}

void DeliveriesPane::showBadge(const Node& node)
{
    const ProjectView& projectView = *m_session.projectView();
    RecordCounts counts;
    std::set<int> unmapped;
    int64_t drift = 0;
    bool isNew = false;
    bool isHere = node.tables.empty();
    QString elsewhere = tr("left out");
    for (const int table : node.tables) {
        const DeliveryTable& entry = *projectView.bronze().tables[table].entry;
        counts.records += projectView.countsOfTables[table].records;
        counts.fatalFindings += projectView.countsOfTables[table].fatalFindings;
        counts.waiting += projectView.countsOfTables[table].waiting;
        counts.warnings += projectView.countsOfTables[table].warnings;
        unmapped.insert(projectView.unmappedOfTables[table].begin(), projectView.unmappedOfTables[table].end());
        drift += m_session.advice() ? m_session.advice()->openDriftOf(entry.id) : 0;
        isNew |= !entry.isReviewed && node.selection.deliveryId != 0;
        const BronzeTable& source = projectView.bronze().tables[table];
        isHere |= entry.dataset == projectView.silver().dataset && source.isCurrent();
        if (!source.isCurrent())
            elsewhere = source.delivery->withdrawnAt.isEmpty() ? tr("replaced") : tr("withdrawn");
        else if (!entry.dataset.isEmpty())
            elsewhere = entry.dataset;
    }
    // A conflict is between deliveries, so it is counted for all of them together.
    const int64_t conflicts = node.selection == Selection() ? projectView.review.conflicts : 0;
    const int64_t open = counts.fatalFindings + counts.warnings + std::ssize(unmapped) + drift + conflicts;
    QStringList about{node.item->text(0), !isHere ? tr("Not in this dataset's gold")
                                                  : counted(counts.records, tr("%1 record"), tr("%1 records"))};
    if (open > 0)
        about << tr("Fatal findings: %1. Warnings: %2. Attributes to map: %3.")
                     .arg(grouped(counts.fatalFindings), grouped(counts.warnings), grouped(std::ssize(unmapped)));
    if (conflicts > 0)
        about << tr("Values in conflict: %1. See Conflicts, in Findings.").arg(grouped(conflicts));
    if (drift > 0)
        about << tr("Changes from earlier files: %1. See Drift, in Findings.").arg(grouped(drift));
    if (isNew)
        about << tr("It is unlike the tables that this vendor sent before.");
    const QString description = about.join('\n');
    if (node.item->data(0, Qt::AccessibleDescriptionRole).toString() == description && isHere)
        return;
    const Severity severity = counts.fatalFindings > counts.waiting ? Severity::Fatal
                              : open > 0                            ? Severity::Warning
                                                                    : Severity::Valid;
    const QString count = open == 0 ? QString() : open > 999 ? tr("999+") : QString::number(open);
    node.item->setText(1, !isHere                                       ? elsewhere.left(12)
                          : isNew                                       ? (count + ' ' + tr("new")).trimmed()
                          : drift > 0 && node.selection.deliveryId != 0 ? count + ", " + tr("drift")
                                                                        : count);
    // What only waits for its mappings is unfinished, and not wrong.
    const bool isWaiting = severity == Severity::Warning && counts.warnings + drift + conflicts == 0;
    node.item->setIcon(1, !isHere || node.tables.empty() ? QIcon()
                          : isWaiting                    ? iconOf("info", Tone::Accent)
                                                         : iconOf(severity));
    node.item->setData(0, Qt::AccessibleDescriptionRole, description);
    for (const int column : {0, 1})
        node.item->setToolTip(column, plainToolTip(description));
}

const DeliveriesPane::Node* DeliveriesPane::currentNode() const
{
    return m_tree->currentItem() ? &m_nodes[m_tree->currentItem()->data(0, Qt::UserRole).toInt()] : nullptr;
}

void DeliveriesPane::selectCurrent()
{
    const Node* node = currentNode();
    if (!node)
        return;
    QStringList datasets;
    for (const int table : node->tables)
        datasets << m_session.projectView()->bronze().tables[table].entry->dataset;
    datasets.removeAll(QString());
    m_session.select(node->selection, datasets.isEmpty() || datasets.contains(m_session.dataset()) ? m_session.dataset()
                                                                                                   : datasets.front());
}

void DeliveriesPane::addActionsTo(QMenu& menu)
{
    const Node* node = currentNode();
    if (!node || node->selection.vendor.isEmpty())
        return;
    const BronzePtr bronze = m_session.projectView()->silver().bronze;
    menu.addAction(tr("Settings of %1…").arg(withoutMnemonics(node->selection.vendor)), this,
                   [this, own = *bronze->catalog->vendorNamed(node->selection.vendor)] {
                       present(new VendorDialog(m_session, own, this));
                   });
    const QString vendor = node->selection.vendor;
    if (node->selection.deliveryId == 0) {
        const auto rename = [this, vendor](const QString& name) {
            m_session.apply([=](Edit& edit) { return renameVendor(edit, vendor, name); });
        };
        menu.addAction(tr("Rename the vendor…"), this, [this, vendor, rename] {
            askForName(this, tr("Rename"), tr("What should %1 be called?").arg(vendor), rename);
        });
        QMenu* others = addVendorsMenu(menu, tr("Merge it into"), vendor, rename);
        others->setEnabled(!others->isEmpty());
        return;
    }

    menu.addSeparator();
    const auto move = [this, id = node->selection.deliveryId](const QString& name) {
        m_session.apply([=](Edit& edit) { return moveDelivery(edit, id, name); });
    };
    addVendorsMenu(menu, tr("Move the file to vendor"), vendor, move)->addAction(tr("New vendor…"), this, [this, move] {
        askForName(this, tr("New vendor"), tr("Who sent this file?"), move);
    });
    if (node->tables.size() == 1)
        addDatasetActions(menu, m_session, bronze, node->tables.front(), this);
    addDeliveryActions(menu, *bronze->tables[node->tables.front()].delivery,
                       std::ranges::any_of(node->tables, [&](int table) {
                           const DeliveryTable& entry = *bronze->tables[table].entry;
                           return !entry.isReviewed || !entry.layout.doubtful.empty();
                       }));
}

QMenu* DeliveriesPane::addVendorsMenu(QMenu& menu, const QString& title, const QString& except,
                                      const std::function<void(const QString&)>& act)
{
    QMenu* vendors = menu.addMenu(title);
    for (const Vendor& vendor : m_session.projectView()->snapshot->catalog().all<Vendor>())
        if (vendor.name != except)
            vendors->addAction(withoutMnemonics(vendor.name), this, [act, name = vendor.name] { act(name); });
    return vendors;
}

void DeliveriesPane::addDeliveryActions(QMenu& menu, const Delivery& delivery, bool isNew)
{
    const BronzePtr bronze = m_session.projectView()->silver().bronze;
    const auto change = [this, delivery](void (*command)(Edit&, const Delivery&)) {
        m_session.apply([delivery, command](Edit& edit) {
            command(edit, delivery);
            return Status();
        });
    };
    if (isNew)
        menu.addAction(tr("Mark as seen"), this, [change] { change(markReviewed); });
    menu.addAction(tr("Report to vendor…"), this, [this, delivery] { reportToVendor(m_session, delivery, this); });
    menu.addAction(tr("Time received, and what it replaces…"), this,
                   [this, delivery] { present(new DeliveryDialog(m_session, delivery, this)); });
    if (delivery.withdrawnAt.isEmpty())
        menu.addAction(tr("Withdraw"), this, [change] { change(withdrawDelivery); });
    else
        menu.addAction(tr("Restore"), this, [change] { change(restoreDelivery); });
    menu.addAction(tr("Read again…"), this,
                   [this, bronze, delivery] { present(new AddFilesDialog(m_session, bronze, delivery, this)); });
    menu.addAction(tr("Save original as…"), this, [this, bronze, delivery] {
        askWhereToSave(this, tr("Save original"), delivery.fileName.section('/', -1), {},
                       [this, bronze, delivery](const QString& path) {
                           m_session.runAfterEdits(tr("Saving"), [bronze, delivery, path](Project& project, Job& job) {
                               return writeFile(
                                          path, project.path(),
                                          [&](QIODevice& out) { return writeOriginal(*bronze, delivery, out, job); })
                                   .map([&] { return tr("Saved %1.").arg(path); });
                           });
                       });
    });
    menu.addAction(tr("Remove the file…"), this, [this, delivery, change] {
        confirm(this, tr("Take %1 and its records out of the project? This can be undone.").arg(delivery.fileName),
                tr("Remove"), [change] { change(removeDelivery); });
    });
    menu.addAction(tr("Purge for good…"), this, [this, id = delivery.id] { askToPurge(m_session, {id}, this); });
}

} // namespace cupel::ui
