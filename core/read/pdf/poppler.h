#pragma once

#include "core/base/result.h"
#include "core/read/pdf/printed_page.h"
#include <QByteArray>
#include <QTemporaryDir>
#include <memory>

namespace cupel::pdf {

/// A PDF in a temporary folder, for Poppler's tools to read. They run as child processes with a time limit.
class PdfFile {
public:
    /// Fails if it needs a password, is damaged, has too many pages, or Poppler is missing.
    static Result<PdfFile> open(const QByteArray& bytes);

    int pageCount() const { return static_cast<int>(m_sizes.size()); }
    QSizeF sizeOf(int page) const { return m_sizes[page - 1]; }

    /// Pages count from 1, and `last` is included.
    Result<std::vector<PrintedPage>> readPages(int first, int last) const;

    /// The page as a PPM image.
    Result<QByteArray> draw(int page, int dotsPerInch) const;
    Result<QByteArray> asSvg(int page) const;

private:
    PdfFile() = default;
    Result<QByteArray> run(const QString& tool, int first, int last, const QStringList& flags,
                           const QStringList& output = {}) const;
    Status addPictures(std::vector<PrintedPage>& pages) const;
    Status addDrawings(std::vector<PrintedPage>& pages) const;

    std::shared_ptr<QTemporaryDir> m_folder;
    std::vector<QSizeF> m_sizes;
};

} // namespace cupel::pdf
