"""The simulator in a window, with its lights, its sounds and a line about the keys."""

import os
from array import array
from contextlib import suppress

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from badge import keys
from tools.simulator.machine import Front, Machine, SwitchedOff
from tools.simulator.screen import HEIGHT, WIDTH, light_color

_KEYS = {
    pygame.K_LEFT: keys.LEFT,
    pygame.K_RIGHT: keys.RIGHT,
    pygame.K_UP: keys.UP,
    pygame.K_DOWN: keys.DOWN,
    pygame.K_a: keys.A,
    pygame.K_x: keys.A,
    pygame.K_SPACE: keys.A,
    pygame.K_b: keys.B,
    pygame.K_z: keys.B,
    pygame.K_BACKSPACE: keys.B,
    pygame.K_RETURN: keys.START,
    pygame.K_TAB: keys.SELECT,
    pygame.K_h: keys.SELECT,
}
_LEGEND = "Arrows: move    A or Space: A    B: B    Enter: Start    Tab: Select    Esc: quit"
_SCALE = 5
_PANEL = 64
_PIXELS = 5
_SAMPLE_RATE = 44100
_NO_WINDOW = ("dummy", "offscreen")


def can_open_window() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return "SDL_VIDEODRIVER" in os.environ or pygame.display.get_driver() not in _NO_WINDOW


class Window(Front):
    def __init__(self) -> None:
        pygame.display.init()
        pygame.font.init()
        with suppress(pygame.error):  # a computer without sound plays silently
            pygame.mixer.init(_SAMPLE_RATE, -16, 1, 256, allowedchanges=0)
        pygame.display.set_caption("Canasta")
        self.surface = pygame.display.set_mode(
            (WIDTH * _SCALE, HEIGHT * _SCALE + _PANEL), pygame.RESIZABLE
        )
        self._legend = pygame.font.Font(None, 26).render(_LEGEND, True, "gray80")
        self._shown: tuple[int, float, int] | None = None

    def show(self, machine: Machine) -> None:
        state = (machine.display.refreshes, machine.display.brightness, machine.lights)
        if state == self._shown:
            return
        self._shown = state
        image, surface = machine.display.lit_image(), self.surface
        width, height = surface.get_size()
        scale = max(1, min(width // WIDTH, (height - _PANEL) // HEIGHT))  # so no pixel is blurred
        middle, top = width // 2, (max(height - _PANEL, HEIGHT) + HEIGHT * scale) // 2
        screen = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        surface.fill("gray10")
        screen = pygame.transform.scale_by(screen, scale)
        surface.blit(screen, screen.get_rect(midbottom=(middle, top)))
        for place in range(_PIXELS):
            centre = (middle + (place - _PIXELS // 2) * 40, top + 18)
            pygame.draw.circle(surface, light_color(machine.lights), centre, 9)
        legend = pygame.transform.smoothscale_by(self._legend, min(1, scale / _SCALE))
        surface.blit(legend, legend.get_rect(center=(middle, top + 46)))
        pygame.display.flip()

    def events(self) -> list[int]:
        events = []
        for event in pygame.event.get():
            key = getattr(event, "key", None)
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                raise SwitchedOff
            if key in _KEYS:
                events.append(_KEYS[key] + (keys.RELEASED if event.type == pygame.KEYUP else 0))
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._shown = None
        return events

    def tone(self, hertz: int) -> None:
        if pygame.mixer.get_init():
            pygame.mixer.stop()
            if hertz:
                half = _SAMPLE_RATE // hertz // 2
                pygame.mixer.Sound(buffer=array("h", [2000] * half + [-2000] * half)).play(-1)

    def close(self) -> None:
        pygame.quit()
