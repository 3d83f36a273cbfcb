# Completion of mincc's command line for bash, and for zsh after `bashcompinit`.
# It asks the compiler for the options and the passes, so it cannot fall out of step.
# shellcheck shell=bash

_mincc() {
  local mincc=$1 word=$2 previous=$3 choices="" listed=""
  local commands="run check test explore check-alloc" command=()
  [[ " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=("${COMP_WORDS[1]}")

  case $previous in
    --target) choices="riscv64 aarch64 x86_64 native" ;;
    --emit) choices=$("$mincc" --help | sed -n 's/.*one of: //p') ;;
    --passes | --disable-pass | --dump-after)
      choices=$("$mincc" --list-passes | awk '/^  / { print $1 }')
      listed=${word%"${word##*,}"}
      ;;
    *)
      if [[ $word == -* ]]; then
        choices="-O0 -O1 -O2 $("$mincc" "${command[@]}" --help | grep -E '^  -' | grep -oE -- '--[a-z-]+')"
      elif ((COMP_CWORD == 1)); then
        choices=$commands
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$choices" -- "${word#"$listed"}")
  if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
}
complete -o default -o filenames -F _mincc mincc
