"""A game that a command is given as FILE.py:Class."""

import importlib.util
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

MAX_BYTES = 2**20


@dataclass(frozen=True)
class GameFile:
    """It carries its `content`, so that a worker needs no shared disk."""

    path: Path
    name: str
    content: bytes

    @classmethod
    def read(cls, text: str) -> "GameFile":
        place, _, name = text.rpartition(":")
        if not (place and name.isidentifier()):
            raise ValueError(f"say which class is the game, as in {text.rstrip(':')}:MyGame")
        path = Path(place)
        if not path.is_file():
            raise ValueError(f"there is no file called {path}")
        if not path.stem.isidentifier():
            raise ValueError(f"rename {path.name} with only letters, digits and underscores")
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB")
        return cls(path.resolve(), name, path.read_bytes())

    def load(self) -> Any:
        """Run the file as the module that a student would import, and give what is named."""
        stem = self.path.stem
        loaded = vars(sys.modules[stem]) if stem in sys.modules else {}
        is_this_file = Path(loaded.get("__file__") or "").resolve() == self.path
        if not is_this_file or loaded.get("__game_source__", self.content) != self.content:
            self._run(stem)
        if not hasattr(sys.modules[stem], self.name):
            raise ValueError(f"{self.path} has no class called {self.name}")
        return getattr(sys.modules[stem], self.name)

    def _run(self, stem: str) -> None:
        if not hasattr(sys.modules.get(stem), "__game_source__"):
            other = importlib.util.find_spec(stem)
            if other and other.origin and Path(other.origin).resolve() != self.path:
                raise ValueError(f"Python has another module called {stem}; rename {self.path}")
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))  # for the modules beside it
        module = sys.modules[stem] = ModuleType(stem)
        vars(module).update(__file__=str(self.path), __game_source__=self.content)
        try:
            exec(compile(self.content, self.path, "exec"), vars(module))
        except Exception as error:
            del sys.modules[stem]
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
            where = f"line {lines[-1]} of {self.path}" if lines else self.path
            raise ValueError(f"{where}: {type(error).__name__}: {error}") from None
