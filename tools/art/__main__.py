from tools import SOURCE
from tools.art.sheets import all_sheets
from tools.art.warning import warning_bitmap

for name, data in all_sheets().items():
    (SOURCE / "ui" / "art" / f"{name}.bin").write_bytes(data)
(SOURCE / "ui" / "art" / "warning.bmp").write_bytes(warning_bitmap())
