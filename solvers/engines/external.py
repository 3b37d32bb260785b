"""Any program that reads DIMACS, as `exec:COMMAND`. It runs anew for every call."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ...core.process.child import describe_exit
from ...encoder.constraints import Clause, without_empty_clauses
from ...encoder.export.dimacs import clause_lines, parse_output
from ...encoder.export.target import Output
from ...encoder.lower.lowering import Lowering
from ...errors import BackendError, InputError
from ..backends import command_of
from ..engine import Config, Engine
from ..results import Meter

#: The exit statuses by which SAT solvers customarily give their verdict.
_SATISFIABLE, _UNSATISFIABLE = 10, 20


class Program(Engine):
    """`{cnf}` in the command stands for the formula's file, and `{model}` for a result file.

    Without `{cnf}`, the file's name is appended; for MiniSat, a result file's too. The formula
    goes to standard input as well.
    """

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        self._command = command_of(config.solver)
        if not any("{cnf}" in word for word in self._command):
            self._command.append("{cnf}")
            if Path(self._command[0]).name.lower().startswith("minisat"):
                self._command.append("{model}")
        self._clauses: list[Clause] = []
        self._text: list[str] = []
        #: The highest variable in a clause. A solver need not give values for any above it.
        self._last = 0

    def add(self, clauses: Sequence[Clause]) -> None:
        clauses = without_empty_clauses(clauses)
        self._clauses += clauses
        self._last = max([self._last, *(abs(x) for clause in clauses for x in clause)])
        self._text.append(clause_lines(clauses))

    def solve(self) -> str | None:
        satisfiable, true = self._run()
        if not satisfiable:
            return None
        # A variable that the model leaves out counts as false.
        values = [v if v in true else -v for v in range(1, self.lowering.top + 1)]
        has_no_true_literal = set(values).isdisjoint
        if any(map(has_no_true_literal, self._clauses)):
            raise self._error("gave a model that does not satisfy the formula")
        return self.grid(values)

    def _run(self) -> Output:
        with tempfile.TemporaryDirectory() as folder:
            cnf, result = Path(folder, "formula.cnf"), Path(folder, "model.txt")
            header = f"p cnf {self.lowering.top} {len(self._clauses)}\n"
            cnf.write_text(header + "".join(self._text), "ascii", newline="\n")
            command = [
                word.replace("{cnf}", str(cnf)).replace("{model}", str(result))
                for word in self._command
            ]
            try:
                with cnf.open("rb") as formula:
                    done = subprocess.run(command, stdin=formula, capture_output=True)
            except OSError as error:
                raise self._error(f"cannot be started: {error.strerror}") from None
            printed = result.read_bytes() if result.exists() else done.stdout
        ending = describe_exit(done.returncode, done.stderr or done.stdout)
        if done.returncode not in (0, _SATISFIABLE, _UNSATISFIABLE):
            raise self._error(ending)
        try:
            output = parse_output(printed.decode(errors="replace"), self._last)
        except InputError as error:
            raise self._error(f"gave no readable answer ({error}) and {ending}") from None
        if output.satisfiable is None:
            raise self._error("gave up without an answer")
        # A model is checked, so it may come with status 0. Of proofs, only Z3's are known to.
        wanted = _SATISFIABLE if output.satisfiable else _UNSATISFIABLE
        may_be_zero = output.satisfiable or any(Path(word).stem == "z3" for word in command)
        if done.returncode != wanted and not (may_be_zero and done.returncode == 0):
            raise self._error(f"exited with status {done.returncode}; its answer needs {wanted}")
        return output

    def _error(self, what: str) -> BackendError:
        return BackendError(f"{self.config.solver} {what}")
