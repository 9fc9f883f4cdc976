<?xml version="1.0" encoding="UTF-8"?>
<!-- With no bindings openbox grabs nothing, so an event reaches its window as soon as it is sent. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew></focus>
  <keyboard/>
  <mouse><context name="Root"><mousebind button="Middle" action="Press"/></context></mouse>
  <applications><application class="*"><focus>yes</focus></application></applications>
</openbox_config>
