"""No name that was ever released disappears. The files in names/ only grow."""

import surface
from program import UPDATE

KINDS = "commands exit_statuses json_keys checks settings formats lsp editors".split()
RECORD = "THENCE_UPDATE_SNAPSHOTS=1 ctest --preset release -R compatibility.names"


class Names(surface.Surface):
    def test_each_is_kept_and_each_new_one_is_recorded(self):
        for kind in KINDS:
            with self.subTest(kind):
                recorded, present = surface.recorded(kind), set(getattr(self, kind)())
                self.assertTrue(present)
                self.assertEqual(sorted(recorded - present), [], "users depend on these")
                if UPDATE:
                    lines = "".join(f"{name}\n" for name in sorted(present))
                    (surface.HERE / f"names/{kind}.txt").write_text(lines)
                else:
                    advice = f"these are new; to keep them for ever, run: {RECORD}"
                    self.assertEqual(sorted(present - recorded), [], advice)
