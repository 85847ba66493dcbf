"""What the authors of tasks in LibreOffice Calc may rely on, by the module below `deskproof.` that holds it."""

PUBLIC = {
    "checkers.formats.calc": "Cell Sheet Workbook read_path",
    "checkers.formats.calc.cells": "cents_in count day formula money text",
    "checkers.formats.calc.addresses": "address area_from inside letters position",
    "checkers.formats.calc.tables": "Table table",
    "fixtures.calc.builder": "FIRST_ROW HEADINGS_ROW Column SheetLayout table_sheet text_sheet workbook",
    "checkers.calc": "ORDINARY_FUNCTIONS PLAIN_FORMULAS OtherInputs cell_is cells_are formulas_give has_row "
    "plain_formulas_give rows_reordered shown_plainly",
    "tasks.pages.calc": "CalcPage",
}
