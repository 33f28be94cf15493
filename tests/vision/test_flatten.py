import numpy as np

from companion.vision.flatten import card_width, flatten

UPRIGHT = np.float32([[19.5, 9.5], [59.5, 9.5], [59.5, 65.5], [19.5, 65.5]])
PICTURE = np.random.default_rng(0).integers(0, 256, (80, 80, 3), np.uint8)


def test_an_upright_card_is_cut_out_exactly_with_its_margin():
    assert card_width(UPRIGHT) == 40
    assert np.array_equal(flatten(PICTURE, UPRIGHT, (40, 56), margin=3), PICTURE[7:69, 17:63])


def test_the_first_corner_goes_to_the_top_left():
    assert np.array_equal(flatten(PICTURE, np.roll(UPRIGHT, 2, axis=0), (40, 56)), PICTURE[65:9:-1, 59:19:-1])


def test_thin_lines_survive_shrinking():
    stripes = np.zeros((80, 80, 3), np.uint8)
    stripes[:, ::4] = 200
    assert np.abs(flatten(stripes, UPRIGHT, (10, 14)).astype(int) - 50).max() <= 2
