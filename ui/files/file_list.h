#pragma once

#include "core/advise/senders.h"
#include "core/bronze/incoming.h"
#include <QTreeWidget>

namespace cupel::ui {

/// A path that is about to be added.
struct ListedFile {
    Sender sender;
    /// Itself, or the members of an archive.
    std::vector<IncomingFile> members;
    OptionText options;
};

/// The files of the Add dialog, each with its vendor and its options. A change is to those that are selected.
class FileList : public QTreeWidget {
    Q_OBJECT

public:
    FileList();

    /// Selects them all.
    void setFiles(std::vector<ListedFile> files);
    const std::vector<ListedFile>& files() const { return m_files; }
    /// There must be some.
    const ListedFile& currentFile() const { return m_files[std::max(0, currentIndex().row())]; }
    /// Empty if the selected files have several.
    QString selectedVendor() const;
    void setVendor(const QString& vendor);
    void setOptions(const OptionText& options);
    /// One like `model` for the files of each vendor that have the same options.
    std::vector<IngestRequest> requests(const IngestRequest& model) const;

private:
    void changeSelected(const std::function<void(ListedFile&)>& change);
    void showRow(int row);

    std::vector<ListedFile> m_files;
};

} // namespace cupel::ui
