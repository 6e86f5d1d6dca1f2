"""A spot file: ours in TOML, PioSOLVER's tree text, or TexasSolver's parameters."""

import re

from polarize.files.document import Document
from polarize.spots.spot_files import own, pio, texas
from polarize.spots.spot_files.settings import Settings


def read_spot_file(document: Document) -> Settings:
    if re.search(r"(?im)^\s*#(treebuilding|type|range[01]|board|pot)#", document.text):
        return pio.read(document)
    if re.search(r"(?im)^\s*set_(range_(oop|ip)|board|bet_sizes)\s", document.text):
        return texas.read(document)
    return own.read(document)
