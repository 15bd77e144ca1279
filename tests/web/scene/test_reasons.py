from boardwright.web.scene.reasons import Reasons
from support import bundled


def test_what_a_move_would_lead_to_is_not_told_as_if_it_were_so():
    """After 1. e4 e5 2. Qh5, black is not in check, but the pawn on f7 is pinned."""
    state = bundled("chess", backend="python").new_state()
    for start, end in ("5_2", "5_4"), ("5_7", "5_5"), ("4_1", "8_5"):
        state.apply(f"move square_{start}")
        state.apply(f"square_{end}")
    [reason] = state.explain("move square_6_7")
    assert Reasons(state.game).worded(reason)[-1].endswith("afterwards you are in check.")
