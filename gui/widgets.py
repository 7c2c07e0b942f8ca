"""Small parts that the views and dialogs share. None of them reads users' text as markup."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, SignalInstance
from PySide6.QtGui import QFontMetrics, QIcon, QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from engine.translation import _
from gui.theme import colors, scaled

STEP_KEYS = {"+": 1, "=": 1, "-": -1}
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
STRETCH = None


def tip(text: str) -> str:
    return f"<qt>{escape(text[:3000]).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """Text for a menu or a button, which would otherwise take an ampersand for a shortcut."""
    return " ".join(text.replace("&", "&&").split())


class Label(QLabel):
    def __init__(
        self, text: str = "", size: float = 1, bold: bool = False, dim: bool = False, wrap: bool = False
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, text=text, wordWrap=wrap)
        self._style, self._alarmed = (size, bold), False
        if wrap:
            self.setAlignment(Qt.AlignmentFlag.AlignTop)
        if dim:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.restyle()

    def yielding(self) -> "Label":
        """Make the label take what width there is, and never widen the window."""
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self.setSizePolicy(policy)
        return self

    def say(self, text: str, alarm: bool = False) -> None:
        self.setText(text)
        if alarm != self._alarmed:
            self._alarmed = alarm
            self.restyle()

    def restyle(self) -> None:
        if self._style != (1, False):
            self.setFont(scaled(QApplication.font(), *self._style))
        palette = QPalette()
        if self._alarmed:
            palette.setColor(self.foregroundRole(), colors().alarm)
        self.setPalette(palette)


def outline_ticks(widget: QWidget) -> None:
    """Fusion outlines an empty tick box in black, which the dark theme hides."""
    boxes = "QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked"
    widget.setStyleSheet(f"{boxes} {{ border: 1px solid {colors().dim.name()}; }}" if colors().dark else "")


class CheckBox(QCheckBox):
    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.restyle()

    def restyle(self) -> None:
        outline_ticks(self)


def is_window_shortcut(event: QEvent) -> bool:
    """Whether Qt is asking a text box if it wants a key that the window has a command for."""
    keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo, QKeySequence.StandardKey.DeleteEndOfLine)
    return (
        isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and any(map(event.matches, keys))
    )


class LineEdit(QLineEdit):
    """A line of text. Undo takes back what was typed in it, and when there is none of that, goes to the document."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setAcceptDrops(False)  # dropped files are for the window

    def has_own_history(self, undo: bool) -> bool:
        return self.isUndoAvailable() if undo else self.isRedoAvailable()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and is_window_shortcut(event):
            undo, redo = event.matches(QKeySequence.StandardKey.Undo), event.matches(QKeySequence.StandardKey.Redo)
            if not ((undo or redo) and self.has_own_history(undo)):
                return False
        return super().event(event)

    def overtype(self, text: str) -> None:
        """Replace the text in a way that Undo can take back."""
        self.selectAll()
        self.insert(text)

    def start_afresh(self) -> None:
        """Empty it, and leave nothing in it to undo."""
        self.setText("")


def button(text: str, action: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.setToolTip(tip(hint))
    made.clicked.connect(lambda: action())
    return made


def small_button(text: str, name: str, action: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setAccessibleName(name)
    made.setToolTip(tip(name))
    made.clicked.connect(lambda: action())
    return made


def menu_button(title: str, fill: Callable[[QMenu], object]) -> QPushButton:
    """Its menu is filled each time that it opens."""
    made = QPushButton(title)
    menu = QMenu(made)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    made.setAutoDefault(False)
    made.setMenu(menu)
    return made


def command_buttons(wanted: SignalInstance, *commands: tuple[str, str, str]) -> dict[str, QPushButton]:
    """Buttons that ask for a menu's command. Each is given as its key, title and hint."""
    return {key: button(title, partial(wanted.emit, key), hint) for key, title, hint in commands}


def spin(name: str, low: int, high: int, value: int = 0) -> QSpinBox:
    made = QSpinBox()
    made.setAccessibleName(name)
    made.setRange(low, high)
    made.setValue(value)
    return made


def combo(name: str, items: Iterable[tuple[str, object]] = (), letters: int = 0, chosen: object = None) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    if letters:
        made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        made.setMinimumContentsLength(letters)
    fill(made, items, chosen)
    return made


def fill(box: QComboBox, items: Iterable[tuple[str, object]], chosen: object = None) -> None:
    """Give a combo box its items without a signal, keeping its choice where that is still among them."""
    items = list(items)
    chosen = box.currentData() if chosen is None else chosen
    with QSignalBlocker(box):
        if items != [(box.itemText(at), box.itemData(at)) for at in range(box.count())]:
            box.clear()
            for text, value in items:
                box.addItem(text, value)
        box.setCurrentIndex(max(0, box.findData(chosen)))


Piece = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _box(direction: QBoxLayout.Direction, pieces: Iterable[Piece], margin: int, spacing: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for piece in pieces:
        item, stretch = piece if isinstance(piece, tuple) else (piece, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, stretch)
        else:
            layout.addLayout(item, stretch)
    return layout


def row(*pieces: Piece, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Pieces side by side. A piece may be paired with its stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, pieces, margin, spacing)


def column(*pieces: Piece, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, pieces, margin, spacing)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(widget: QWidget) -> QScrollArea:
    """The widget in an area that scrolls only where the screen is too small for it."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def row_height(metrics: QFontMetrics) -> int:
    return metrics.height() + 7


def digits(widget: QWidget, count: float) -> int:
    """A width that follows the text size."""
    return round(count * widget.fontMetrics().horizontalAdvance("0"))


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, width: int = 0, lines: int = 0) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.message = Label(wrap=True).yielding()
        self._refusal = ""
        if width:
            room = self.screen().availableSize()
            self.resize(
                min(room.width(), digits(self, width)), min(room.height() - 40, lines * self.fontMetrics().height())
            )

    def complain(self, text: str) -> None:
        self.message.say(text, alarm=True)

    def may_close(self, refusal: str) -> bool:
        """An entry that is refused holds the dialog open once, to say why."""
        is_news, self._refusal = refusal not in ("", self._refusal), refusal
        if is_news:
            self.complain(_("{reason} Close again to drop it.").format(reason=refusal))
        return not is_news

    def footer(self, accept: str = "") -> QBoxLayout:
        """The message, then the named button and Cancel, or Close alone."""
        box = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Cancel if accept else QDialogButtonBox.StandardButton.Close
        )
        for each in box.findChildren(QPushButton):
            each.setAutoDefault(False)
            each.setIcon(QIcon())
        if accept:
            self.main_button = box.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole)
            self.main_button.setDefault(True)
        box.accepted.connect(self.accept)
        box.rejected.connect(self.reject)
        return row((self.message, 1), box)


def pressed_key(event: QEvent) -> int | None:
    return event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
