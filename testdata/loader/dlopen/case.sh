# shellcheck shell=bash disable=SC2154
for name in a other; do library $name -DNAME=$name -DLOUD; done
library b -DNAME=b -DLOUD ./a
driver main
expect_output "a b a main b a ~b ~a main" run ./main open:./b sym:a images close images
expect_output "a b ~b main a ~a main" run ./main open:./a open:./b close images close images
expect_output "a main a ~a a ~a" run ./main open:./a open:./a close images close open:./a
expect_output "failed a main a ~a" run ./main noload open:./a open:./a noload open:./a close images
expect_output "a b b failed ~b ~a" run ./main first open:./b sym:b sym:a
expect_output "a ~a main" run ./main nodelete open:./a close images

# RTLD_LOCAL hides only the named image, and any later open without it unhides it.
expect_output "a b failed a b ~b ~a" run ./main local open:./b default:b default:a open:./b default:b
expect_output "a a ~a" run ./main open:./a local open:./a default:a

# A failed dlopen leaves no trace.
library gone && library broken -DLOUD ./other ./gone && rm gone
expect_output "failed main failed other ~other" run ./main open:./broken images default:other open:./other
expect_status 0 run ./main open:./broken open:./nothing default:nothing
expect_match stderr "^dlopen\(\./broken, 0x0000\): Library not loaded: $work/gone$" \
    "^dlopen\(\./nothing, 0x0000\): tried: .*'\./nothing' \(no such file\)" \
    "^dlsym\(RTLD_DEFAULT, nothing\): symbol not found$"

# Cycles unload.
library first -DNAME=first -DLOUD
library second -DNAME=second -DLOUD ./first
library first -DNAME=first -DLOUD ./second
expect_output "second first ~first ~second main" run ./main open:./first close images

# A program can be opened too.
driver second-program "$root/testdata/loader/common/library.c" -Wl,-export_dynamic
expect_output which run ./main open:./second-program sym:which

dylib nested nested.c ./other
expect_output "other before a after closing closed ~other ~a main" run ./main open:./nested close images

library quiet -DNAME=quiet
library below -DNAME=shadowed -DTEXT=below
dylib handles handles.c ./below
program api api.c ./handles -Wl,-export_dynamic
expect_output ok run ./api
