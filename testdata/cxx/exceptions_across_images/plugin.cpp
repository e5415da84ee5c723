// Built with different frames, so that one's unwind information is wrong for the other.
extern "C" void run_plugin(void (*callback)()) {
    volatile char frame[FRAME_SIZE] = {};
    try {
        callback();
    } catch (int number) {
        throw number + frame[0] + FRAME_SIZE;
    }
}
