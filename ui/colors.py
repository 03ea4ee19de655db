"""The 16 colours of every sprite, by their place in the palette."""

CLEAR, FELT, SHADE, MOSS, INK, WHITE, GREY, RED = range(8)
GOLD, BLUE, ICE, PURPLE, BROWN, ORANGE, LIME, SKIN = range(8, 16)

RGB = (
    0xFF00FF,
    0x106038,
    0x082C20,
    0x58A878,
    0x101020,
    0xF8F8F0,
    0xA8B0B8,
    0xD02028,
    0xFFD040,
    0x2848A8,
    0xA0E0FF,
    0x8030C0,
    0x986030,
    0xF07820,
    0x88D040,
    0xF8C098,
)
