#include "ui/files/file_list.h"
#include "ui/look/widgets.h"
#include <QFileInfo>
#include <QHeaderView>

namespace cupel::ui {

FileList::FileList()
{
    setObjectName("fileList");
    setAccessibleName(tr("Files"));
    setHeaderLabels({tr("File"), tr("Vendor"), tr("Going by"), tr("Options")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideMiddle);
    setSelectionMode(QAbstractItemView::ExtendedSelection);
    header()->setSectionResizeMode(QHeaderView::Stretch);
}

void FileList::setFiles(std::vector<ListedFile> files)
{
    constexpr int mostRowsShown = 7;
    m_files = std::move(files);
    const QSignalBlocker quiet(this);
    for (int row = 0; row < std::ssize(m_files); ++row) {
        addTopLevelItem(new QTreeWidgetItem({QFileInfo(m_files[row].sender.path).fileName()}));
        topLevelItem(row)->setToolTip(0, plainToolTip(m_files[row].sender.path));
        showRow(row);
    }
    setCurrentItem(topLevelItem(0));
    selectAll();
    setFixedHeight(header()->sizeHint().height() + std::min(topLevelItemCount(), mostRowsShown) * sizeHintForRow(0) +
                   6);
}

QString FileList::selectedVendor() const
{
    QSet<QString> vendors;
    for (const QModelIndex& index : selectionModel()->selectedRows())
        vendors << m_files[index.row()].sender.vendor;
    return vendors.size() == 1 ? *vendors.begin() : QString();
}

void FileList::setVendor(const QString& vendor)
{
    changeSelected([&](ListedFile& file) { file.sender = {file.sender.path, vendor.trimmed()}; });
}

void FileList::setOptions(const OptionText& options)
{
    changeSelected([&](ListedFile& file) { file.options = options; });
}

void FileList::changeSelected(const std::function<void(ListedFile&)>& change)
{
    for (int row = 0; row < topLevelItemCount(); ++row) {
        if (topLevelItem(row)->isSelected() || !selectionModel()->hasSelection()) {
            change(m_files[row]);
            showRow(row);
        }
    }
}

void FileList::showRow(int row)
{
    const ListedFile& file = m_files[row];
    topLevelItem(row)->setText(1, file.sender.vendor.isEmpty() ? tr("Who sent it?") : file.sender.vendor);
    topLevelItem(row)->setText(2, file.sender.reason);
    topLevelItem(row)->setText(3, optionsAsFlags(file.options));
}

std::vector<IngestRequest> FileList::requests(const IngestRequest& model) const
{
    std::vector<std::pair<OptionText, std::vector<Sender>>> alike;
    for (const ListedFile& file : m_files) {
        const auto same = std::ranges::find(alike, file.options, &decltype(alike)::value_type::first);
        (same == alike.end() ? alike.emplace_back(file.options, std::vector<Sender>()) : *same)
            .second.push_back(file.sender);
    }
    std::vector<IngestRequest> all;
    for (const auto& [options, senders] : alike) {
        IngestRequest own = model;
        own.options = options;
        own.remembersEncoding = model.remembersEncoding && options.contains("encoding");
        std::ranges::move(requestsFor(senders, own), std::back_inserter(all));
    }
    return all;
}

} // namespace cupel::ui
