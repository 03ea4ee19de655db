from tools import SOURCE
from tools.art.sheets import all_sheets

for name, data in all_sheets().items():
    (SOURCE / "ui" / "art" / f"{name}.bin").write_bytes(data)
