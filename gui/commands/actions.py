"""Making menu entries, and keeping them enabled and ticked as the document stands."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.document import Document

# Ctrl is Cmd on a Mac, where Cmd+M minimizes and Cmd+Shift+Q logs out. Its key marked “delete” is Backspace.
_MAC_KEYS = {
    "Del": "Backspace",
    "Shift+Del": "Shift+Backspace",
    "Ctrl+M": "Ctrl+Shift+M",
    "Ctrl+Shift+Q": "Ctrl+Shift+C",
}


def local_keys(keys: str) -> str:
    return _MAC_KEYS.get(keys, keys) if sys.platform == "darwin" else keys


class Actions:
    def __init__(self, window: QMainWindow, document: Document) -> None:
        self._window, self._document = window, document
        self.actions: dict[str, QAction] = {}
        self._personal: list[QAction] = []  # those that need someone to be selected
        self._peopled: list[QAction] = []  # those that need someone to be here
        self._ticks: dict[QAction, Callable[[], bool]] = {}
        document.changed.connect(self._enable)

    def run(self, key: str) -> None:
        self.actions[key].trigger()

    def _menu(self, title: str, inside: QMenu | None = None) -> QMenu:
        menu = QMenu(title, self._window)
        (inside or self._window.menuBar()).addMenu(menu)
        menu.aboutToShow.connect(self._tick)
        return menu

    def _add(
        self, menu: QMenu, key: str, title: str, do: Callable[[], object], keys: str = "", personal: bool = False
    ) -> QAction:
        def trigger() -> None:
            self._document.flushing.emit()
            do()

        action = self.actions[key] = menu.addAction(title)
        action.triggered.connect(trigger)
        if keys:
            action.setShortcuts(QKeySequence.listFromString(local_keys(keys)))
        if personal:
            action.setEnabled(False)
            self._personal.append(action)
        return action

    def _for_all(self, menu: QMenu, key: str, title: str, do: Callable[[], object], keys: str = "") -> None:
        self._peopled.append(action := self._add(menu, key, title, do, keys))
        action.setEnabled(False)

    def _switch(
        self,
        menu: QMenu,
        key: str,
        title: str,
        is_on: Callable[[], bool],
        turn: Callable[[bool], object],
        keys: str = "",
        personal: bool = False,
    ) -> None:
        action = self._add(menu, key, title, lambda: turn(not is_on()), keys, personal)
        action.setCheckable(True)
        self._ticks[action] = is_on

    def _choice(
        self, menu: QMenu, titles: Mapping[Any, str], now: Callable[[], object], choose: Callable[[Any], object]
    ) -> None:
        for value, title in titles.items():
            self._switch(
                menu,
                value,
                title,
                partial(lambda value: now() == value, value),
                partial(lambda value, _on: choose(value), value),
            )

    def _tick(self) -> None:
        for action, is_on in self._ticks.items():
            action.setChecked(action.isEnabled() and is_on())

    def _enable(self) -> None:
        selected = self._document.current is not None
        here = selected or bool(self._document.campaign.present())
        for actions, possible in ((self._personal, selected), (self._peopled, here)):
            for action in actions if possible != actions[0].isEnabled() else ():
                action.setEnabled(possible)
