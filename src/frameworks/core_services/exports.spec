library /System/Library/Frameworks/CoreServices.framework/Versions/A/CoreServices
reexport /System/Library/Frameworks/CoreFoundation.framework/Versions/A/CoreFoundation
# The real one passes on much of math.h and fenv.h, and linkers bind to them here.
reexport /usr/lib/libSystem.B.dylib

=initializer wrap core_services_start

FSEventStreamRetain wrap darwin_CFRetain
FSEventStreamRelease wrap darwin_CFRelease
FSEventsGetCurrentEventId wrap
FSEventStreamCreate wrap
FSEventStreamScheduleWithRunLoop wrap
FSEventStreamUnscheduleFromRunLoop wrap
FSEventStreamSetDispatchQueue wrap
FSEventStreamStop wrap
FSEventStreamStart wrap
FSEventStreamInvalidate wrap
FSEventStreamFlushAsync wrap
FSEventStreamFlushSync wrap
FSEventStreamGetLatestEventId wrap
FSEventStreamCopyPathsBeingWatched wrap
FSEventStreamGetDeviceBeingWatched wrap
FSEventsPurgeEventsForDeviceUpToEventId wrap
