# shellcheck shell=bash disable=SC2154
python3 "$here/compare.py" "$llvm/clang" "$sdk" "$arch" "$root/src" ${ABI_HEADER:+"$root/$ABI_HEADER"}
