"""What the authors of tasks in LibreOffice Impress may rely on, by the module below `deskproof.` that holds it."""

PUBLIC = {
    "checkers.formats.impress": "Deck Shape Slide read_path",
    "checkers.formats.impress.values": "CM DEGREE ELLIPSE POINT RECTANGLE TEXT_BOX",
    "fixtures.impress.builder": "presentation shape",
    "checkers.impress": "has_shape in_front no_more_shapes",
    "tasks.pages.impress": "ImpressPage",
}
