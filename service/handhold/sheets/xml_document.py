"""XML into JSON's types, so that one kind of node reads every sheet."""

from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml.expatreader import create_parser

MOST_DEPTH = 32


def parse(text: str) -> dict[str, object]:
    """An element becomes an object of its children, or else its text. A repeated child becomes a list."""
    # SAX leaves namespaces alone. ElementTree would copy one into every tag, however long it is.
    parser = create_parser(forbid_dtd=True)
    builder = _Builder()
    parser.setContentHandler(builder)
    parser.feed(text)
    parser.close()
    return builder.open_elements[0]


class _Builder(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.open_elements: list[dict[str, object]] = [{}]
        self.pieces: list[str] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        if len(self.open_elements) > MOST_DEPTH:
            raise ValueError("it is nested too deeply")
        self.open_elements.append({})
        self.pieces.clear()

    def characters(self, content: str) -> None:
        self.pieces.append(content)

    def endElement(self, name: str) -> None:  # noqa: N802
        value = self.open_elements.pop() or "".join(self.pieces).strip()
        siblings = self.open_elements[-1]
        earlier = siblings.get(name)
        if isinstance(earlier, list):
            earlier.append(value)
        else:
            siblings[name] = value if earlier is None else [earlier, value]
