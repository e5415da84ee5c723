ptrace  wrap
widen ptrace

# No profiler is ever recording.
kdebug_is_enabled  hint  ignore_trace_point
kdebug_trace  hint  ignore_trace_point
kdebug_trace_string  hint  ignore_trace_point
kdebug_signpost  hint  ignore_trace_point
kdebug_signpost_start  hint  ignore_trace_point
kdebug_signpost_end  hint  ignore_trace_point
