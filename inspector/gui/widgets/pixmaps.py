"""Arrays as Qt's pictures."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QIcon, QImage, QPixmap


def pixmap(pixels: NDArray[np.uint8]) -> QPixmap:
    """Of gray or RGB pixels."""
    pixels = np.ascontiguousarray(pixels)
    kind = QImage.Format.Format_RGB888 if pixels.ndim == 3 else QImage.Format.Format_Grayscale8
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], kind)
    return QPixmap.fromImage(image.copy())


def untinted_icon(picture: QPixmap) -> QIcon:
    """Qt would tint it while its item is selected."""
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon
