# What compilers call for arithmetic that the processor lacks. libgcc has most of it.
__divti3  forward
__modti3  forward
__udivti3  forward
__umodti3  forward
__udivmodti4  forward
__clzti2  forward
__fixdfti  forward
__fixsfti  forward
__fixunsdfti  forward
__fixunssfti  forward
__floattidf  forward
__floattisf  forward
__floatuntidf  forward
__floatuntisf  forward
__muldc3  forward
__mulsc3  forward
__divdc3  forward
__divsc3  forward
__powidf2  forward
__powisf2  forward
__extendhfsf2  wrap
__truncdfhf2  wrap
__truncsfhf2  wrap
__gnu_h2f_ieee  wrap  darwin___extendhfsf2
__gnu_f2h_ieee  wrap  darwin___truncsfhf2
__mulosi4  wrap  @x86_64
__mulodi4  wrap  @x86_64
__muloti4  wrap  @x86_64
__ashlti3  forward  @x86_64
__ashrti3  forward  @x86_64
__lshrti3  forward  @x86_64
__multi3  forward  @x86_64
__negti2  forward  @x86_64
__cmpti2  forward  @x86_64
__ucmpti2  forward  @x86_64
__ctzdi2  forward  @x86_64
__ctzti2  forward  @x86_64
__ffsdi2  forward  @x86_64
__ffsti2  forward  @x86_64
__paritydi2  forward  @x86_64
__parityti2  forward  @x86_64
__popcountdi2  forward  @x86_64
__popcountti2  forward  @x86_64
__clzdi2  forward  @x86_64
__absvsi2  forward  @x86_64
__absvdi2  forward  @x86_64
__absvti2  forward  @x86_64
__negvsi2  forward  @x86_64
__negvdi2  forward  @x86_64
__negvti2  forward  @x86_64
__addvsi3  forward  @x86_64
__addvdi3  forward  @x86_64
__addvti3  forward  @x86_64
__subvsi3  forward  @x86_64
__subvdi3  forward  @x86_64
__subvti3  forward  @x86_64
__mulvsi3  forward  @x86_64
__mulvdi3  forward  @x86_64
__mulvti3  forward  @x86_64
__fixxfti  forward  @x86_64
__fixunsxfti  forward  @x86_64
__floattixf  forward  @x86_64
__floatuntixf  forward  @x86_64
__fixunsdfdi  forward  @x86_64
__fixunssfdi  forward  @x86_64
__fixunsxfdi  forward  @x86_64
__mulxc3  forward  @x86_64
__divxc3  forward  @x86_64
__powixf2  forward  @x86_64
