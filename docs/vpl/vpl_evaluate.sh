#!/usr/bin/env bash
# VPL runs this in a folder that holds the student's files. It must leave there a program,
# vpl_execution, which prints the comments and the grade.
. ./vpl_environment.sh

# What was set. For a course of your own, among the execution files: work=(--course course)
work=(--chapters sudoku,queens,chess)
# Where Rust and `workbook` are on the jail server.
export RUSTUP_HOME=/usr/local/rustup
PATH=$PATH:/usr/local/cargo/bin

# Only the student's own files are marked. Their names are in VPL_SUBFILE0, VPL_SUBFILE1...
marking=$(mktemp -d "$PWD/.marking.XXXXXX")
mkdir -p "$marking/submission/src"
for variable in ${!VPL_SUBFILE@}; do
  [ "$variable" = VPL_SUBFILES ] || cp --parents -- "${!variable}" "$marking/submission"
done
TMPDIR=$marking workbook grade "$marking/submission" "${work[@]}" --threads 1 \
  --out-of "$VPL_GRADEMAX" --csv "$marking/marks.csv" >"$marking/report" 2>"$marking/errors"

# If the marking itself failed there is no score, and VPL then proposes no grade.
score=$(sed -n 2p "$marking/marks.csv" 2>/dev/null | cut -d, -f2)
if [ -z "$score" ]; then
  echo "The marking failed, so there is no grade. Tell your teacher." >"$marking/report"
  cat "$marking/errors" >>"$marking/report"
fi

# VPL shows a line that starts with > as it is. So no line of a report can pass for a grade.
{
  echo '#!/bin/sh'
  echo "cat <<'END'"
  echo '<|--'
  sed 's/^/>/' "$marking/report"
  echo '--|>'
  [ -z "$score" ] || echo "Grade :=>> $score"
  echo END
} >vpl_execution
chmod +x vpl_execution
rm -r "$marking"
