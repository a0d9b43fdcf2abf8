#include "ui/files/add_files_dialog.h"

#include "core/base/text.h"
#include "core/bronze/feeds.h"
#include "core/silver/values/values.h"
#include "ui/files/file_list.h"
#include "ui/files/options_form.h"
#include "ui/files/ruler.h"
#include "ui/grid/listing_view.h"
#include "ui/layers/shape_strip.h"
#include "ui/look/widgets.h"
#include "ui/pages/page_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace cupel::ui {
namespace {

/// A file that cannot be opened stays in the list, and its preview says why.
Result<std::vector<ListedFile>> listedFiles(const Project& project, const QStringList& paths, const Job& job)
{
    CUPEL_ASSIGN(const std::vector<Sender> senders, proposeSenders(*project.catalog(), paths, project.path(), job));
    std::vector<ListedFile> files;
    for (const Sender& sender : senders) {
        const Result<std::vector<IncomingFile>> found = filesAt(sender.path, project.path());
        files.push_back({sender, found.value_or(std::vector<IncomingFile>())});
        if (!found)
            files.back().members = {{QFileInfo(sender.path).fileName(),
                                     [error = found.error()]() -> Result<ByteStream> { return Failure(error); }}};
    }
    return files;
}

} // namespace

AddFilesDialog::AddFilesDialog(Session& session, const QStringList& paths, QWidget* parent)
    : AddFilesDialog(session, tr("Add files"), tr("Add"), parent)
{
    addSenderFields();
    m_listing.start(
        [paths, project = session.project()](Job& job) { return listedFiles(*project, paths, job); },
        [this](const Result<std::vector<ListedFile>>& files) { showFiles(files.value_or(std::vector<ListedFile>())); });
}

AddFilesDialog::AddFilesDialog(Session& session, const BronzePtr& bronze, const Delivery& delivery, QWidget* parent)
    : AddFilesDialog(session, tr("Read again"), tr("Read again"), parent)
{
    m_delivery = delivery;
    const Original original = bronze->received->originals.at(delivery.originalId);
    showFiles({{{delivery.fileName, delivery.vendor},
                {{delivery.fileName, [bronze, original] { return openerOf(*bronze->store, original)(); }}},
                delivery.readOptions}});
}

AddFilesDialog::AddFilesDialog(Session& session, const QString& title, const QString& acceptText, QWidget* parent)
    : QDialog(parent), m_session(session), m_sender(new QFormLayout), m_list(new FileList), m_fileChoice(new QComboBox),
      m_sheetChoice(new QComboBox), m_onlySheet(new QCheckBox(tr("&Only this sheet"))), m_ruler(new Ruler),
      m_rulerArea(new QScrollArea), m_shapes(new ShapeStrip), m_view(new ListingView("previewGrid")),
      m_summary(paragraph(tr("Reading…"), Tone::Muted)), m_readAsWestern(new QPushButton(tr("Read as Windows-1252"))),
      m_options(new OptionsForm), m_pages(new PageView)
{
    setObjectName("addFilesDialog");
    setWindowTitle(title);
    m_summary->setObjectName("previewSummary");
    m_summary->setMinimumHeight(fontMetrics().height() * 2);
    m_fileChoice->setAccessibleName(tr("File to preview"));
    m_fileChoice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_sheetChoice->setObjectName("previewSheet");
    m_sheetChoice->setAccessibleName(tr("Sheet to preview"));
    m_sheetChoice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_view->setAccessibleName(tr("Preview"));
    m_view->listingModel().setAlignsByLook(true);
    m_rulerArea->setWidget(m_ruler);
    m_rulerArea->setWidgetResizable(true);
    m_rulerArea->setFixedHeight(m_ruler->sizeHint().height() + m_rulerArea->horizontalScrollBar()->sizeHint().height() +
                                4);
    m_readAsWestern->setObjectName("readAsWestern");
    m_readAsWestern->setAutoDefault(false);
    m_list->hide();
    arrange(acceptText);
    showPreview({.format = "delimited"});

    connect(m_fileChoice, &QComboBox::activated, this, &AddFilesDialog::refresh);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, &AddFilesDialog::showCurrentFile);
    connect(m_readAsWestern, &QPushButton::clicked, this, [this] {
        m_remembersEncoding = true;
        m_options->setOptions({{"encoding", {"windows-1252"}}});
    });
    connect(m_sheetChoice, &QComboBox::activated, this,
            [this] { m_onlySheet->isChecked() ? takeOptions() : showSheet(); });
    connect(m_onlySheet, &QCheckBox::toggled, this, &AddFilesDialog::takeOptions);
    connect(m_options, &OptionsForm::changed, this, [this] {
        m_examples.clear();
        m_shapeNumber = 0;
        takeOptions();
    });
    connect(m_shapes, &ShapeStrip::chosen, this, &AddFilesDialog::takeShape);
    connect(m_pages, &PageView::optionsChanged, this, [this](const OptionText& options) {
        m_pageOptions = pageHintsIn(options);
        takeOptions();
    });
    connect(m_ruler, &Ruler::changed, this, &AddFilesDialog::takeOptions);
    connect(m_view, &QWidget::customContextMenuRequested, this, &AddFilesDialog::openMenu);
}

void AddFilesDialog::arrange(const QString& acceptText)
{
    auto* choices = new QHBoxLayout;
    choices->addWidget(caption(tr("Preview")));
    choices->addWidget(m_fileChoice, 3);
    choices->addWidget(m_sheetChoice, 2);
    choices->addWidget(m_onlySheet);
    auto* left = new QVBoxLayout;
    left->addWidget(m_list);
    left->addLayout(choices);
    left->addWidget(m_rulerArea);
    auto* cells = new QHBoxLayout;
    cells->addWidget(m_view, 1);
    cells->addWidget(m_pages, 1);
    left->addLayout(cells, 1);
    left->addWidget(m_shapes);
    auto* outcome = new QHBoxLayout;
    outcome->addWidget(m_summary, 1);
    outcome->addWidget(m_readAsWestern);
    left->addLayout(outcome);

    auto* side = new QWidget;
    side->setFixedWidth(fontMetrics().averageCharWidth() * 44);
    auto* right = new QVBoxLayout(side);
    right->setContentsMargins(8, 0, 0, 0);
    right->addLayout(m_sender);
    right->addWidget(caption(tr("Options")));
    right->addWidget(m_options);
    right->addStretch();
    right->addWidget(dialogButtons(this, acceptText));
    auto* row = new QHBoxLayout(this);
    row->addLayout(left, 1);
    row->addWidget(side);
    resize(1080, 620);
}

void AddFilesDialog::addSenderFields()
{
    const CatalogPtr catalog = m_session.project()->catalog();
    const auto addEditable = [this](const QString& objectName, const QString& label, const QString& hint) {
        auto* box = new QComboBox;
        box->setObjectName(objectName);
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->lineEdit()->setPlaceholderText(hint);
        m_sender->addRow(label, box);
        return box;
    };
    m_vendor = addEditable("vendor", tr("&Vendor"), tr("Who sent it?"));
    for (const Vendor& vendor : catalog->all<Vendor>())
        m_vendor->addItem(vendor.name);
    m_vendor->setCurrentText({});
    m_dataset = addEditable("dataset", tr("&Dataset"), tr("As before, or main"));
    for (const Dataset& dataset : catalog->all<Dataset>())
        m_dataset->addItem(dataset.name);
    m_dataset->setCurrentText({});
    m_received = new QLineEdit;
    m_received->setPlaceholderText(tr("Now, or as 2025-03-04"));
    m_sender->addRow(tr("&Received"), m_received);
    m_sender->setContentsMargins(0, 0, 0, 6);
    connect(m_vendor, &QComboBox::currentTextChanged, this, [this](const QString& vendor) {
        m_list->setVendor(vendor);
        refresh();
    });
    m_vendor->setFocus();
}

void AddFilesDialog::showFiles(std::vector<ListedFile> files)
{
    if (files.empty())
        return refuse(tr("There is no file there."), this);
    // A name may have been typed while the files were looked at.
    const QString typed = m_vendor ? m_vendor->currentText().trimmed() : QString();
    const QString selected = m_session.projectView() ? m_session.projectView()->selection.vendor : QString();
    int64_t count = 0;
    for (ListedFile& file : files) {
        count += std::ssize(file.members);
        if (!typed.isEmpty() || file.sender.vendor.isEmpty())
            file.sender = {file.sender.path, typed.isEmpty() ? selected : typed};
    }
    if (count > 1)
        setWindowTitle(tr("Add %1 files").arg(grouped(count)));
    m_list->setVisible(files.size() > 1);
    m_list->setFiles(std::move(files));
    showCurrentFile();
    if (m_vendor && typed.isEmpty())
        m_vendor->lineEdit()->selectAll();
}

void AddFilesDialog::showCurrentFile()
{
    const ListedFile& file = m_list->currentFile();
    const std::array quiet{QSignalBlocker(m_vendor), QSignalBlocker(m_options), QSignalBlocker(m_ruler),
                           QSignalBlocker(m_onlySheet)};
    if (m_vendor && m_vendor->currentText().trimmed() != m_list->selectedVendor())
        m_vendor->setCurrentText(m_list->selectedVendor());
    if (m_vendor)
        m_vendor->lineEdit()->setPlaceholderText(file.sender.vendor.isEmpty() ? tr("Who sent it?")
                                                                              : tr("As in the list"));
    m_options->clear();
    m_options->setOptions(file.options);
    m_pageOptions = pageHintsIn(file.options);
    m_ruler->setFields(parseOptions(file.options).value_or(Options()).read.fields);
    m_onlySheet->setChecked(file.options.contains("sheet"));
    m_shapeNumber = file.options.value("shape").value(0).toInt();
    m_fileChoice->clear();
    for (const IncomingFile& member : file.members)
        m_fileChoice->addItem(member.name);
    refresh();
}

void AddFilesDialog::takeOptions()
{
    m_list->setOptions(options());
    refresh();
}

OptionText AddFilesDialog::options() const
{
    OptionText options = m_options->options();
    options.insert(m_pageOptions);
    if (const QStringList fields = m_ruler->fieldOptions();
        !fields.isEmpty() && options.value("format", {"fixed"}).front() == "fixed")
        options["field"] = fields;
    if (m_onlySheet->isChecked() && m_sheetChoice->count() > 1)
        options["sheet"] = QStringList{m_sheetChoice->currentText()};
    if (m_shapeNumber > 0)
        options["shape"] = QStringList{QString::number(m_shapeNumber)};
    return options;
}

void AddFilesDialog::takeShape(const ShapeChoice& choice)
{
    if (m_delivery.id == 0 && onlyOptions(m_options->options(), layoutOptionSpecs()).isEmpty())
        m_examples.insert(m_examples.begin(), choice.example);
    else
        m_shapeNumber = choice.number;
    takeOptions();
}

void AddFilesDialog::refresh()
{
    if (m_fileChoice->count() == 0)
        return;
    const ListedFile& listed = m_list->currentFile();
    const IncomingFile& file = listed.members[m_fileChoice->currentIndex()];
    const CatalogPtr catalog = m_session.project()->catalog();
    ReadRequest request{file.name, file.open, listed.options, feedsOf(*catalog, listed.sender.vendor),
                        m_delivery.id == 0};
    request.examples = m_examples;
    request.usualEncoding = m_delivery.id == 0 ? usualEncodingOf(*catalog, listed.sender.vendor, file.name) : QString();
    if (m_delivery.id != 0 && m_session.projectView())
        request.own = ownTablesOf(m_session.projectView()->bronze(), m_delivery.id);
    m_reading.start([request](Job& job) { return previewOf(request, job); },
                    [this](const Preview& preview) { showPreview(preview); });
}

void AddFilesDialog::showPreview(const Preview& preview)
{
    m_preview = preview;
    m_options->setFormat(preview.format);
    m_rulerArea->setVisible(preview.format == "fixed");
    m_ruler->setLines(preview.lines);
    m_pages->setVisible(preview.format == "pdf");
    if (!m_pages->isHidden()) {
        const IncomingFile& file = m_list->currentFile().members[m_fileChoice->currentIndex()];
        m_pages->setFile(m_list->currentFile().sender.path + '/' + file.name, file.open, preview.readOptions,
                         preview.pageParts);
    }
    m_readAsWestern->setVisible(!preview.outcome && preview.outcome.error().isOfEncoding);
    if (preview.outcome) {
        const QString sheet = m_sheetChoice->currentText();
        m_sheetChoice->clear();
        for (const SheetPreview& each : preview.sheets)
            m_sheetChoice->addItem(each.name);
        m_sheetChoice->setCurrentIndex(std::max(0, m_sheetChoice->findText(sheet)));
    }
    m_sheetChoice->setVisible(m_sheetChoice->count() > 1);
    m_onlySheet->setVisible(m_sheetChoice->count() > 1);
    showSheet();
}

void AddFilesDialog::showSheet()
{
    const SheetPreview sheet =
        m_preview.sheets.empty() ? SheetPreview() : m_preview.sheets[m_sheetChoice->currentIndex()];
    m_view->setListing(sheet.cells, false);
    m_shapes->setChoices(sheet.shapes);
    m_shapes->setVisible(!sheet.shapes.empty());
    m_view->setEmptyText(m_preview.outcome ? tr("Reading…") : tr("This file cannot be read with these options."));
    m_summary->setText(
        !m_preview.outcome ? m_preview.outcome.error().text()
        : sheet.cells      ? m_preview.readAs + ". " + sheet.description +
                            (m_rulerArea->isHidden() ? "" : ' ' + tr("Click in the ruler to add or remove a break."))
                      : QString());
    setTone(m_summary, m_preview.outcome ? Tone::Muted : Tone::Fatal);
}

void AddFilesDialog::openMenu(const QPoint& position)
{
    const std::optional<Area> area = m_view->selectedArea();
    if (!area)
        return;
    const QString first = QString::number(area->firstRow + 1);
    QMenu* menu = popupMenu(this);
    const auto offer = [&](const QString& text, const OptionText& options) {
        menu->addAction(text, this, [this, options] { m_options->setOptions(options); });
    };
    offer(tr("Use as the header"),
          {{"header-row", {first}}, {"header-rows", {QString::number(area->endRow - area->firstRow)}}});
    offer(tr("Use row %1 for units").arg(first), {{"unit-row", {first}}});
    menu->popup(m_view->viewport()->mapToGlobal(position));
}

void AddFilesDialog::refuse(const QString& why, QWidget* field)
{
    m_summary->setText(why);
    setTone(m_summary, Tone::Fatal);
    field->setFocus();
}

void AddFilesDialog::accept()
{
    const std::vector<ListedFile>& files = m_list->files();
    if (files.empty())
        return;
    // With several files, one that cannot be read does not hold up the rest.
    if (!m_preview.outcome && !m_reading.isRunning() &&
        ((files.size() == 1 && m_fileChoice->count() == 1) || !parseOptions(options())))
        return refuse(m_preview.outcome.error().text(), m_options);
    if (m_delivery.id != 0) {
        m_session.reread(m_delivery.id, options());
        return QDialog::accept();
    }
    if (const auto nameless =
            std::ranges::find_if(files, [](const ListedFile& file) { return file.sender.vendor.isEmpty(); });
        nameless != files.end())
        return refuse(tr("Say which vendor sent %1. A new name makes a new vendor.")
                          .arg(QFileInfo(nameless->sender.path).fileName()),
                      m_vendor);
    const Result<QString> received = m_received->text().isEmpty() ? QString() : utcTime(m_received->text());
    if (!received)
        return refuse(received.error().text(), m_received);
    m_session.ingest(m_list->requests({.dataset = m_dataset->currentText().trimmed(),
                                       .receivedAt = *received,
                                       .examples = m_examples,
                                       .remembersEncoding = m_remembersEncoding}));
    QDialog::accept();
}

} // namespace cupel::ui
