package dev.podsim.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;

/** Carries a feed to its client, as HTTP chunks or as WebSocket messages, and no faster than the client reads. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel.
final class OpenResponse {
    private final Channel channel;
    private final Feed feed;
    private final boolean webSocket;
    private boolean done;

    OpenResponse(Channel channel, Feed feed, boolean webSocket) {
        this.channel = channel;
        this.feed = feed;
        this.webSocket = webSocket;
    }

    Feed feed() {
        return feed;
    }

    boolean isDone() {
        return done;
    }

    /** Writes what the client has room for, and says whether the response is still open. It needs the lock. */
    boolean flush() {
        boolean wrote = false;
        for (byte[] part; channel.isWritable() && (part = feed.poll()) != null; wrote = true) {
            ByteBuf bytes = Unpooled.wrappedBuffer(part);
            channel.write(webSocket ? new TextWebSocketFrame(bytes) : new DefaultHttpContent(bytes));
        }
        done = feed.isOver() || !channel.isActive();
        if (done) {
            feed.close();
            if (webSocket) {
                channel.writeAndFlush(new CloseWebSocketFrame(WebSocketCloseStatus.NORMAL_CLOSURE))
                        .addListener(ChannelFutureListener.CLOSE);
            } else {
                channel.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT);
            }
        } else if (wrote) {
            channel.flush();
        }
        return !done;
    }
}
