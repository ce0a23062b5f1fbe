"""Run by `doctor` as a program of its own, since Qt aborts the process when it cannot start."""

from PySide6.QtWidgets import QApplication

if __name__ == "__main__":
    print(QApplication([]).platformName())
