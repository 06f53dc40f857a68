#!/usr/bin/env bash
# VPL runs this in a folder that holds the student's files. It must leave there a program,
# vpl_execution, which prints the comments and the grade.
. ./vpl_environment.sh

# What was set: some of our chapters, or else a course of your own.
work=(--chapters sudoku,queens,chess)
# For a course, paste between these quotes what `tar -cz -C my-course . | base64` prints. Students
# can read any other execution file when they press Run; this one is sent only to evaluate.
course=''
# Where Rust and `workbook` are on the jail server.
export RUSTUP_HOME=/usr/local/rustup
PATH=$PATH:/usr/local/cargo/bin

# Only the student's own files are marked. Their names are in VPL_SUBFILE0, VPL_SUBFILE1...
marking=$(mktemp -d "$PWD/.marking.XXXXXX")
mkdir -p "$marking/submission/src" "$marking/course"
for variable in ${!VPL_SUBFILE@}; do
  # Under the name of a script of VPL's lies that script, and not what the student sent.
  [ "$variable" = VPL_SUBFILES ] || [[ ${!variable} == vpl_* ]] ||
    cp --parents -- "${!variable}" "$marking/submission"
done
if [ -n "$course" ]; then
  base64 -d <<<"$course" | tar -xz -C "$marking/course"
  work=(--course "$marking/course")
fi
mark() {
  TMPDIR=$marking workbook grade "$marking/submission" "${work[@]}" --threads 1 \
    ${VPL_GRADEMAX:+--out-of "$VPL_GRADEMAX"} --csv "$marking/marks.csv" "$@" \
    >"$marking/report" 2>"$marking/errors"
}
mark
# The jail holds one student's work. So where it cannot confine, that matters only to a course
# with secrets: one that has a chapter of its own is refused.
if [ ! -s "$marking/marks.csv" ] && grep -qe --unconfined "$marking/errors" &&
  ! compgen -G "$marking/course/*/chapter.txt" >/dev/null; then
  mark --unconfined
fi

# If the marking itself failed there is no score, and VPL then proposes no grade.
score=$(sed -n 2p "$marking/marks.csv" 2>/dev/null | cut -d, -f2)
if [ -z "$score" ]; then
  echo "The marking failed, so there is no grade. Tell your teacher." >>"$marking/report"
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
