package electsim.algorithms.raft;

import static electsim.algorithms.raft.Setups.proxy;

import electsim.algorithms.raft.election.ElectionMessage.RequestVote;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.model.Member;
import java.util.List;

/** Raft with a bug planted between it and its context. */
enum BrokenRaft implements Algorithm {
  VOTE_NOT_ON_DISK {
    @Override
    Object onWrite(Storage.State state) {
      return state.with(state.term(), Member.NOBODY, state.log());
    }
  },
  LAST_ENTRY_NOT_ON_DISK {
    @Override
    Object onWrite(Storage.State state) {
      long kept = Math.max(0, state.log().length() - 1);
      return state.with(state.term(), state.votedFor(), state.log().prefix(kept));
    }
  },
  LOGS_NOT_COMPARED {
    @Override
    Object onSend(Object message) {
      return message instanceof RequestVote request
          ? new RequestVote(request.term(), Long.MAX_VALUE, 0, false)
          : message;
    }
  };

  Object onWrite(Storage.State state) {
    return state;
  }

  Object onSend(Object message) {
    return message;
  }

  @Override
  public String type() {
    return name();
  }

  @Override
  public String summary() {
    return name();
  }

  @Override
  public List<Setting<?>> settings() {
    return new Raft().settings();
  }

  @Override
  public Protocol configure(Cluster cluster) {
    Protocol real = new Raft().configure(cluster);
    return proxy(
        Protocol.class,
        (self, method, arguments) -> {
          if (arguments != null && arguments[0] instanceof Context context) {
            arguments[0] = broken(context);
          }
          return method.invoke(real, arguments);
        });
  }

  private Context broken(Context real) {
    return proxy(
        Context.class,
        (self, method, arguments) -> {
          if (method.getName().equals("send")) {
            arguments[1] = onSend(arguments[1]);
          }
          Object result = method.invoke(real, arguments);
          return result instanceof Disk<?> disk ? broken(disk) : result;
        });
  }

  private Object broken(Disk<?> real) {
    return proxy(
        Disk.class,
        (self, method, arguments) -> {
          if (method.getName().equals("write")) {
            arguments[0] = onWrite((Storage.State) arguments[0]);
          }
          return method.invoke(real, arguments);
        });
  }
}
