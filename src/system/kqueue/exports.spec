kqueue  wrap
kevent  wrap
kevent64  wrap

poll  wrap
poll$NOCANCEL  wrap

__darwin_check_fd_set_overflow  wrap
select  wrap
select$1050  wrap  @x86_64
select$NOCANCEL  wrap
select$DARWIN_EXTSN  wrap  darwin_select_unlimited
select$DARWIN_EXTSN$NOCANCEL  wrap  darwin_select_unlimited
pselect  wrap
pselect$1050  wrap  @x86_64
pselect$NOCANCEL  wrap
pselect$DARWIN_EXTSN  wrap  darwin_pselect_unlimited
pselect$DARWIN_EXTSN$NOCANCEL  wrap  darwin_pselect_unlimited
