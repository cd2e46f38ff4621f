"""Shares out width and height among panels, by what each needs."""

from collections.abc import Sequence

from leitlab.render.terminal.panels import Need, greatest

GUTTER = 3


def shelves(needs: Sequence[Need], width: int) -> list[list[int]]:
    """The indexes of a row's panels, broken into as many rows as it takes for them to fit."""
    rows: list[list[int]] = []
    for index, need in enumerate(needs):
        if rows and sum(needs[i].least + GUTTER for i in rows[-1]) + need.least <= width:
            rows[-1].append(index)
        else:
            rows.append([index])
    return rows


def share_widths(rows: Sequence[Sequence[Need]], width: int) -> list[list[int]]:
    """Rows whose panels stretch in the same pattern line up in columns, where they can."""
    widths = []
    for row in rows:
        pattern = [need.stretches for need in row]
        alike = [other for other in rows if [need.stretches for need in other] == pattern]
        columns = [greatest(column) for column in zip(*alike, strict=True)]
        widths.append(_share_width(columns if len(shelves(columns, width)) == 1 else row, width))
    return widths


def _share_width(needs: Sequence[Need], width: int) -> list[int]:
    """Text panels get what they want, within reason, and pictures (or else all) share the rest."""
    if len(needs) == 1:
        return [width]
    sizes = [need.least for need in needs]
    spare = width - GUTTER * (len(needs) - 1) - sum(sizes)
    pictures = [need.wanted * need.stretches for need in needs]
    texts = [0 if need.stretches else need.wanted - need.least for need in needs]
    for_texts = min(sum(texts), spare * 3 // 4 if any(pictures) else spare)
    rest = _split(spare - for_texts, pictures if any(pictures) else [1] * len(needs))
    shares = zip(sizes, _split(for_texts, texts), rest, strict=True)
    return [sum(parts) for parts in shares]


def share_height(needs: Sequence[Need], height: int) -> list[int]:
    """Each gets its least, even if that overflows. Pictures come first for what is spare."""
    sizes = [need.least for need in needs]
    spare = max(height - sum(sizes), 0)
    pictures = [(need.wanted - need.least) * need.stretches for need in needs]
    for index, need in enumerate(needs):
        extra = need.wanted - need.least
        if not need.stretches and spare - extra >= min(sum(pictures), 2 * extra):
            sizes[index] += extra
            spare -= extra
    extras = _split(min(spare, sum(pictures)), pictures)
    return [size + extra for size, extra in zip(sizes, extras, strict=True)]


def _split(amount: int, weights: Sequence[int]) -> list[int]:
    shares, left = [], sum(weights)
    for weight in weights:
        shares.append(amount * weight // left if left else 0)
        amount, left = amount - shares[-1], left - weight
    return shares
