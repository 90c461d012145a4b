package electsim.experiments.check;

import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** A real algorithm, of type "planted", with a bug put between its nodes and their world. */
record Planted(Algorithm real, UnaryOperator<Context> bug) implements Algorithm {
  @Override
  public String type() {
    return "planted";
  }

  @Override
  public String summary() {
    return real.summary();
  }

  @Override
  public List<Setting<?>> settings() {
    return real.settings();
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return wrap(
        Protocol.class,
        real.configure(cluster),
        (method, args, call) -> {
          if (args.length > 0 && args[0] instanceof Context context) {
            args[0] = bug.apply(context);
          }
          return call.proceed();
        });
  }

  /** One field of the durable state always reaches the disk with this value. */
  static UnaryOperator<Context> neverStores(String field, Object value) {
    return onDisk(
        (context, disk) ->
            (method, args, call) -> {
              if (method.equals("write")) {
                args[0] = with(args[0], field, value);
              }
              return call.proceed();
            });
  }

  /** A sync is begun, but nothing waits for it. */
  static UnaryOperator<Context> doesNotAwaitSyncs() {
    return onDisk(
        (context, disk) ->
            (method, args, call) -> {
              if (!method.equals("sync")) {
                return call.proceed();
              }
              disk.sync(() -> {});
              if (args.length > 0) {
                context.after(0, "sync", (Runnable) args[0]);
              }
              return null;
            });
  }

  /** Every message of a type is sent with this value in one field. */
  static UnaryOperator<Context> alwaysSends(String type, String field, Object value) {
    return context ->
        wrap(
            Context.class,
            context,
            (method, args, call) -> {
              if (method.equals("send") && is(args[1], type)) {
                args[1] = with(args[1], field, value);
              }
              return call.proceed();
            });
  }

  static UnaryOperator<Context> neverSends(String type) {
    return context ->
        wrap(
            Context.class,
            context,
            (method, args, call) ->
                method.equals("send") && is(args[1], type) ? null : call.proceed());
  }

  /** A process that has been restarted throws as it opens its disk. */
  static UnaryOperator<Context> throwsOnRestart() {
    return context ->
        wrap(
            Context.class,
            context,
            (method, args, call) -> {
              if (method.equals("disk") && context.nowNanos() > 0) {
                throw new IllegalStateException("the disk is unreadable");
              }
              return call.proceed();
            });
  }

  private static boolean is(Object message, String type) {
    return message.getClass().getSimpleName().equals(type);
  }

  private interface Call {
    Object proceed() throws Throwable;
  }

  /** Stands in for a method. It may change the arguments before it proceeds. */
  private interface Interceptor {
    Object intercept(String method, Object[] args, Call call) throws Throwable;
  }

  private interface DiskBug {
    Interceptor on(Context context, Disk<?> disk);
  }

  private static UnaryOperator<Context> onDisk(DiskBug bug) {
    return context ->
        wrap(
            Context.class,
            context,
            (method, args, call) -> {
              Object result = call.proceed();
              return result instanceof Disk<?> disk
                  ? wrap(Disk.class, disk, bug.on(context, disk))
                  : result;
            });
  }

  private static <T> T wrap(Class<T> type, T real, Interceptor interceptor) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, given) -> {
              Object[] args = given == null ? new Object[0] : given;
              return interceptor.intercept(
                  method.getName(), args, () -> invoke(method, real, args));
            }));
  }

  private static Object invoke(Method method, Object target, Object... args) throws Throwable {
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** A copy of a record with one field changed. A misspelt field is an error, not a finding. */
  private static Object with(Object record, String field, Object value) throws Throwable {
    RecordComponent[] parts = record.getClass().getRecordComponents();
    if (Arrays.stream(parts).noneMatch(part -> part.getName().equals(field))) {
      throw new AssertionError(record.getClass() + " has no " + field);
    }
    Object[] values = new Object[parts.length];
    Class<?>[] types = new Class<?>[parts.length];
    for (int i = 0; i < parts.length; i++) {
      Method accessor = parts[i].getAccessor();
      accessor.setAccessible(true);
      values[i] = parts[i].getName().equals(field) ? value : invoke(accessor, record);
      types[i] = parts[i].getType();
    }
    Constructor<?> constructor = record.getClass().getDeclaredConstructor(types);
    constructor.setAccessible(true);
    return constructor.newInstance(values);
  }
}
