"""Drives the window as a person does: keys go to whatever has the focus."""

import re

from PySide6.QtCore import QCoreApplication, QEvent, QModelIndex, QSortFilterProxyModel, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QMenu


class Answers:
    def __init__(self):
        self.waiting, self.asked = [], []

    def give(self, *replies):
        self.waiting += replies

    def next(self, otherwise=None):
        return self.waiting.pop(0) if self.waiting else otherwise

    def path(self):
        return str(self.next(""))

    def choose(self, _parent, text, *options, **_others):
        self.asked.append(text)
        reply = self.next() if options else None
        assert reply is None or reply in options, (reply, options)
        return reply


class User:
    def __init__(self, window, qtbot, answers):
        self.window, self.qtbot, self.answers = window, qtbot, answers
        self.document, self.workspace = window.document, window.workspace
        self.wounds, self.board = self.workspace.wounds, self.workspace.board
        self.settle()

    @property
    def campaign(self):
        return self.document.campaign

    @property
    def sheet(self):
        return self.document.sheet

    @property
    def now(self):
        return self.document.condition

    @property
    def page(self):
        return self.workspace.sheet.page

    @property
    def message(self):
        return self.window.message.text()

    def dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    @property
    def dialog(self):
        return self.dialogs()[-1]

    def settle(self):
        """There is no window manager to give the front window the focus."""
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        front = QApplication.activeModalWidget() or self.window
        if QApplication.activeWindow() is not front and not QApplication.activePopupWidget():
            front.activateWindow()
            QCoreApplication.processEvents()

    def _target(self):
        popup = QApplication.activePopupWidget()
        if popup and not isinstance(popup, QDialog):
            return popup
        front = popup or QApplication.activeModalWidget() or self.window
        return front.focusWidget() or front

    def press(self, *keys):
        for name in keys:
            self.settle()
            combination = QKeySequence(name)[0]
            QTest.keyClick(self._target(), combination.key(), combination.keyboardModifiers())
        self.settle()

    def type(self, text):
        """A tab is the Tab key, and a new line is Enter."""
        for piece in re.findall(r"[\t\n]|[^\t\n]+", text):
            if piece in "\t\n":
                self.press("Tab" if piece == "\t" else "Return")
                continue
            self.settle()
            for letter in piece:
                if letter.isascii():
                    QTest.keyClick(self._target(), letter)
                else:
                    QApplication.sendEvent(
                        self._target(), QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
                    )
        self.settle()

    def click(self, widget, at=None, twice=False):
        assert widget.isVisible() and widget.isEnabled()
        at = at or widget.rect().center()
        if isinstance(widget, QCheckBox):
            at.setX(8)
        (QTest.mouseDClick if twice else QTest.mouseClick)(widget, Qt.MouseButton.LeftButton, pos=at)
        self.settle()

    def fill(self, field, text):
        field.setFocus()
        field.selectAll()
        self.press("Backspace")
        self.type(text)

    def pick(self, menu, title):
        """Click an entry of a menu, or of the menu bar's submenu of that name."""
        if isinstance(menu, str):
            (menu,) = [each for each in self.window.findChildren(QMenu) if each.menuAction().iconText() == menu]
        menu.popup(self.window.pos())
        (action,) = [action for action in menu.actions() if action.text().replace("&", "").startswith(title)]
        assert action.isEnabled()
        self.click(menu, menu.actionGeometry(action).center())

    def select(self, box, title):
        """Open a drop-down list and click an entry."""
        self.click(box)
        view = box.view()
        index = box.model().index(box.findText(title, Qt.MatchFlag.MatchStartsWith), 0)
        assert index.isValid(), (title, [box.itemText(at) for at in range(box.count())])
        view.scrollTo(index)
        at = view.visualRect(index).center()
        QTest.mouseMove(view.viewport(), at)
        self.click(view.viewport(), at)

    def open_tab(self, title):
        bar = self.workspace.sheet.tabs.tabBar()
        self.click(bar, bar.tabRect([bar.tabText(at) for at in range(bar.count())].index(title)).center())

    def click_pill(self, name, which=0):
        """Click a roll, or a button of a count, on a line of the Play tab."""
        pane, at = next(
            (pane, at) for pane in self.page.panes for at, line in enumerate(pane.lines.lines) if line.name == name
        )
        pane.scrollTo(index := pane.lines.index(at))
        self.click(pane.viewport(), pane.pills_at(index)[which].rect.center())

    def choose_treatment(self, name):
        options = self.dialog.options
        (item,) = options.findItems(name, Qt.MatchFlag.MatchExactly)
        self.click(options.viewport(), options.visualItemRect(item).center())

    def hit(self, line):
        self.press("Ctrl+L")
        self.type(f"{line}\n")

    def save(self, *replies):
        self.answers.give(*replies)
        self.press("Ctrl+S")
        self.window.storage.finish()

    def export(self, path):
        self.qtbot.waitUntil(self.dialog.main_button.isEnabled, timeout=60_000)
        self.answers.give(path)
        self.click(self.dialog.main_button)


def shown(model, parent=None):
    """The text of each cell. The rows of a group follow it."""
    parent, rows = parent or QModelIndex(), []
    for row in range(model.rowCount(parent)):
        rows.append([model.index(row, column, parent).data() for column in range(model.columnCount(parent))])
        if isinstance(model, QSortFilterProxyModel):
            rows += shown(model, model.index(row, 0, parent))
    return rows


def field(form, title):
    return next(line.field for line in form.lines if line.title == title)
