"""One move of a person's, from the first press to the finished move."""

from badge.keys import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B
from engine.cards import JOKER, KINDS, NO_CARD, RED_THREE, TWO, WILDS, is_wild
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAW, DRAWING, MELD, TAKE, Move
from engine.referee import opening_points
from ui import cues
from ui.page import sideways
from ui.table.doubts import doubt_about
from ui.table.scene import URGING, WARNING
from ui.table.staging import Staging
from ui.words import short_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.table.narrator import Narrator
    from ui.table.seats import Advice, PersonSeat


class BaseTurn:
    """Turns a person's presses into a move.

    Before the draw the cursor is on the stock or the pile; after it, on a card of the hand.
    A game's `Turn` has the methods that raise NotImplementedError here, and may extend the next.
    """

    staging_type = Staging
    most_seats_priced = 0

    def __init__(self, narrator: "Narrator", seat: "PersonSeat", news: str) -> None:
        self._narrator, self._seat = narrator, seat
        self._controls, self._scene = narrator.controls, narrator.scene
        self.cursor = narrator.cursor
        self._noted = False  # whether a message is up that the next press takes down
        self._start(news)

    if TYPE_CHECKING:  # each game has its own, so these take no heap

        def way_to_take(self) -> Move | None:
            raise NotImplementedError

        def claim_refusal(self, take: Move) -> str | None:
            """Return why no cards added to these could take the pile."""
            raise NotImplementedError

        def propose(self) -> None:
            """Stage a move, place the cursor, or set `news` and `on_b`, to save presses."""
            raise NotImplementedError

    def opening_points(self, move: Move) -> int:
        return opening_points(self.view, move)

    def move_at_cursor(self) -> Move:
        """Return the move that A makes while no card is picked out."""
        return Move(DISCARD, card=self.cursor)

    def doubt_about(self, move: Move) -> str | None:
        """Return the question to ask before a legal move, if it may be a slip."""
        return doubt_about(self._narrator.game.deal, move)

    def stage(self, move: Move | None = None) -> None:
        self.staging = self.staging_type(self.view, move)

    def _start(self, news: str) -> None:
        view = self._narrator.game.deal.view()
        self.view: Any = view
        self.stage()
        proposes = self._seat.proposes
        self._can_take = proposes and view.phase == DRAWING and self.way_to_take() is not None
        self.on_pile = False
        self.wild_home: int | None = None  # the meld that a wild is about to be put on
        self.news = "You can take the pile!" if self._can_take else news
        self.on_b: tuple[Move, str] | None = None  # a move of the game's own, and its label
        self._advised = NO_CARD  # the discard that a hint has shown, which needs no question
        self._has_melded = self._seat.may_undo and view.table.meld_moves > 0
        if not view.hand[self.cursor]:
            self._step(1)
        if proposes:
            self.propose()

    def show(self, advice: "Advice | None") -> None:
        self._began = self._controls.hardware.ticks()
        self._after_bots = self.view.phase == DRAWING and not advice
        self._show_advice(*(advice or (None, "")))
        self._point()
        self._controls.draw()
        if self._after_bots:
            cues.sound(self._controls, cues.YOUR_TURN)

    def get_move(self) -> tuple[int, Move]:
        """Return A and a legal move, or a key that the seat must answer and the draft so far.

        A hint or a page needs the slot, so it ends the turn, and a new one takes up the draft.
        """
        while True:
            self._point()
            key = self._controls.deliberate_press(self._began, self._after_bots)
            self._after_bots = False
            if self._noted:
                self._noted = False
                self._scene.say(self._status())
            self._narrator.cursor = self.cursor
            if self._is_for_the_seat(key):
                return key, self.staging.move()
            move = self._answer(key)
            if move and self._accepts(move):
                self._scene.point_at(None)
                self._scene.offer("")
                return A, move

    def _is_for_the_seat(self, key: int) -> bool:
        if key == B:
            return self._has_melded and (self._is_idle() or self.view.hand_size == 1)
        if key == DOWN:
            return self._is_idle() and bool(self._controls.settings.memory)
        return key in (SELECT, START)

    def _is_idle(self) -> bool:
        return not self.staging.has_cards() and self.wild_home is None

    def _answer(self, key: int) -> Move | None:
        if key != B or self.on_pile or not self._is_idle():
            return self._at_stock(key) if self._drawing() else self._in_hand(key)
        if self.on_b:
            return self.on_b[0]
        self._seat.back()
        return None

    def _drawing(self) -> bool:
        return self.view.phase == DRAWING and not self.staging.taking

    def _at_stock(self, key: int) -> Move | None:
        if key == A and not self.on_pile:
            return Move(DRAW)
        if key in (LEFT, RIGHT, B):
            self.on_pile = key != B and not self.on_pile
        elif key in (A, UP):
            self._propose_take((self._can_take and self.way_to_take()) or self._bare_take())
        return None

    def _bare_take(self) -> Move:
        """Return the best claim to the pile that the hand has, for the player to build on."""
        top = self.view.table.top
        held = min(2, self.view.hand[top]) if top < RED_THREE else 0
        group = min(top, WILDS), held * (top < TWO), held * (top == TWO), held * (top == JOKER)
        return Move(TAKE, (group,) if held else ())

    def _propose_take(self, take: Move) -> None:
        refusal = self.claim_refusal(take)
        if refusal:
            self._refuse(refusal)
            return
        self.on_pile = True
        self.stage(take)
        if self.view.hand[self.view.table.top]:
            self.cursor = self.view.table.top
        self._redraw()

    def _in_hand(self, key: int) -> Move | None:
        staging = self.staging
        if self.wild_home is not None:
            self._place_wild(key, self.wild_home)
        elif key in (LEFT, RIGHT):
            self._step(sideways(key))
        elif key == A:
            return staging.move() if staging.has_cards() else self.move_at_cursor()
        elif key == UP:
            refusal = self._lift_wild() if is_wild(self.cursor) else staging.more(self.cursor)
            if refusal:
                self._refuse(refusal)
            else:
                self._redraw()
        elif staging.has_cards():
            if key == DOWN:
                staging.less(self.cursor)
            else:
                self.stage()
            self._redraw()
        return None

    def _step(self, direction: int) -> None:
        while True:
            self.cursor = (self.cursor + direction) % KINDS
            if self.view.hand[self.cursor]:
                return

    def _lift_wild(self) -> str | None:
        homes = self.staging.homes_for_wilds()
        if not self.staging.free[self.cursor]:
            return "Nothing more to add"
        if not homes:
            return "No meld can take a wild"
        sizes = self.staging.melds().size
        self.wild_home = max(
            (0 < sizes[rank] < CANASTA, rank == WILDS and sizes[rank] > 0, sizes[rank], rank)
            for rank in homes
        )[-1]
        return None

    def _place_wild(self, key: int, home: int) -> None:
        if key in (LEFT, RIGHT):
            homes = self.staging.homes_for_wilds()
            self.wild_home = homes[(homes.index(home) + sideways(key)) % len(homes)]
            return
        if key in (A, UP):
            self.staging.add_wild(home, self.cursor)
        self.wild_home = None
        self._redraw()

    def _accepts(self, move: Move) -> bool:
        refusal = self._seat.refusal(move)
        if refusal:
            self._refuse(refusal)
            return False
        is_advised = move.action == DISCARD and move.card == self._advised
        doubt = self._controls.settings.questions and not is_advised and self.doubt_about(move)
        if doubt and not self._narrator.confirm(doubt):
            self._redraw()
            return False
        return True

    def _refuse(self, reason: str) -> None:
        self._noted = True
        self._scene.say(reason, WARNING)
        cues.sound(self._controls, cues.REFUSED)

    def _show_advice(self, move: Move | None, reason: str) -> None:
        if move:
            if not reason and self.view.hand[self._narrator.cursor]:
                self.cursor = self._narrator.cursor
            self.on_pile = move.action == TAKE
            self.stage(move if move.action in (TAKE, MELD) else None)
            if move.action == DISCARD:
                self.cursor = self._advised = move.card
            elif reason and move.groups and self.view.hand[move.groups[0][0]]:
                self.cursor = move.groups[0][0]
        self._redraw()
        if reason:
            self._noted = True
            self._scene.say(reason, URGING)

    def _redraw(self) -> None:
        staging = self.staging
        self._scene.show(self.view, staging.melds() if staging.has_cards() else None, staging.free)
        self._scene.say(self._status())

    def _status(self) -> str:
        view, staging = self.view, self.staging
        if self.wild_home is not None:
            return "Which meld gets the wild?"
        if self._seat.instruction or not staging.has_cards():
            return self._seat.instruction or self.news
        points = self.opening_points(staging.move())
        if view.minimum():
            return f"Opening: {points} of {view.minimum()}"
        return "Take the pile with these?" if staging.taking else f"Meld for {points} points?"

    def _point(self) -> None:
        scene, buttons = self._scene, self._buttons()
        if self._drawing():
            scene.point_at(None, scene.pile_place() if self.on_pile else scene.stock_place())
        elif self.wild_home is not None:
            scene.point_at(self.cursor, scene.meld_place(self.view.seat, self.wild_home))
        else:
            scene.point_at(self.cursor)
        is_busy = self.staging.has_cards() or self.wild_home
        scene.offer(buttons if is_busy else self._seat.buttons(buttons))

    def _buttons(self) -> str:
        look = " ▼:seen" if self._controls.settings.memory else ""
        look = " B:" + self.on_b[1] if self.on_b else look
        if self._drawing() and self.on_pile:
            return "A:take the pile  ◀:stock"
        if self._drawing():
            return ("A:draw ▲:take" if self._can_take else "A:draw SELECT:hint") + look
        if self.wild_home is not None:
            return "A:here  ◀▶:choose  B:back"
        if self.staging.has_cards():
            return ("A:take" if self.staging.taking else "A:meld") + " ▲more ▼less B:back"
        verb = "discard" if self.move_at_cursor().action == DISCARD else "lay out"
        look = " B:undo" if self._has_melded else look
        return f"A:{verb} {short_card(self.cursor):2} ▲:meld" + look
