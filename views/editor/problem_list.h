#pragma once

#include "views/common/row_model.h"

#include <QWidget>

namespace heddle {

class ProblemModel : public RowModel<Diagnostic> {
public:
    enum Column { Place, Message };
    ProblemModel();

private:
    Cell cell(const Diagnostic& problem, int column) const override;
};

/// The errors and warnings of the last compile and the last run.
class ProblemList : public QWidget {
    Q_OBJECT
public:
    ProblemList();
    void setProblems(std::vector<Diagnostic> problems) { m_model.setRows(std::move(problems)); }

signals:
    void chosen(const heddle::Diagnostic& problem);

private:
    ProblemModel m_model;
};

} // namespace heddle
