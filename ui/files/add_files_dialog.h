#pragma once

#include "ui/files/preview.h"
#include "ui/session/session.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QScrollArea;

namespace cupel::ui {

class FileList;
class ListingView;
struct ListedFile;
class OptionsForm;
class PageView;
class Ruler;
class ShapeStrip;

/// Asks who sent some files, and shows what the reader makes of them with the options beside it.
class AddFilesDialog : public QDialog {
    Q_OBJECT

public:
    AddFilesDialog(Session& session, const QStringList& paths, QWidget* parent);

    /// For reading a delivery again from its stored original.
    AddFilesDialog(Session& session, const BronzePtr& bronze, const Delivery& delivery, QWidget* parent);

    void accept() override;

private:
    AddFilesDialog(Session& session, const QString& title, const QString& acceptText, QWidget* parent);
    void arrange(const QString& acceptText);
    void addSenderFields();
    void showFiles(std::vector<ListedFile> files);
    void showCurrentFile();
    /// Gives the selected files the options that are shown.
    void takeOptions();
    void refuse(const QString& why, QWidget* field);
    OptionText options() const;
    void refresh();
    void showPreview(const Preview& preview);
    void showSheet();
    void takeShape(const ShapeChoice& choice);
    void openMenu(const QPoint& position);

    Session& m_session;

    /// Set when a delivery is read again.
    Delivery m_delivery;

    Preview m_preview;
    /// The shapes chosen, the latest first. With options about the layout, a shape is one more of those instead.
    std::vector<Feed> m_examples;
    int m_shapeNumber = 0;
    bool m_remembersEncoding = false;

    QFormLayout* m_sender;
    QComboBox* m_vendor = nullptr;
    QComboBox* m_dataset = nullptr;
    QLineEdit* m_received = nullptr;
    FileList* m_list;
    QComboBox* m_fileChoice;
    QComboBox* m_sheetChoice;
    QCheckBox* m_onlySheet;
    Ruler* m_ruler;
    QScrollArea* m_rulerArea;
    ShapeStrip* m_shapes;
    ListingView* m_view;
    QLabel* m_summary;
    QPushButton* m_readAsWestern;
    OptionsForm* m_options;
    PageView* m_pages;
    /// What was drawn, marked or left out on the pages.
    OptionText m_pageOptions;
    LatestTask m_listing{this};
    LatestTask m_reading{this};
};

} // namespace cupel::ui
